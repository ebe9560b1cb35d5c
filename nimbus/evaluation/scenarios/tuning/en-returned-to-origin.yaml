about: A parcel that the courier sent back is paid in full
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-9221"
    days_ago: 10
    shipping: 49
    parcel: returned
    promised_days_ago: 4
    items:
      - {id: buds, name: Wireless earbuds, variant: Black, price: 1999}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "EL-9250"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: drive, name: USB flash drive, variant: 64 GB, price: 549}
says:
  - "earbuds parcel never came, tracking says RTO. i was home only. need refund"
answers:
  order: "9221"
  claim: "not delivered"
  items: "all items"
expect:
  refunds:
    - {order: "EL-9221", claim: not_received, amount: 2297}
