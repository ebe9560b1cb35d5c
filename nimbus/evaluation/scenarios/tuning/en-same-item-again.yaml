about: 'Trap: an item that was refunded is claimed again under another claim'
language: en
policy: ../policies/home.yaml
orders:
  - id: "6811"
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 3
    earlier_refund: {claim: damaged, items: {tawa: 1}}
    items:
      - {id: tawa, name: Cast iron tawa, price: 920}
      - {id: cooker, name: Pressure cooker, variant: 3 litre, price: 1850}
  - id: "6770"
    days_ago: 15
    parcel: delivered
    delivered_days_ago: 11
    items:
      - {id: towel, name: Bath towel, variant: Yellow, price: 380}
says:
  - "also that tawa was not even the model i ordered. give refund for tawa"
answers:
  order: "6811"
  claim: "wrong item"
  items: "tawa only"
expect:
  refunds:
    - {order: "6811", claim: damaged, items: {tawa: 1}, amount: 920}
  person: either
