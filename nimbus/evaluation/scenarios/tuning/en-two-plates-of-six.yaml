about: 'Trap: two of six plates broke, and four are named as fine'
language: en
policy: ../policies/home.yaml
orders:
  - id: "5101"
    days_ago: 6
    shipping: 90
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: plate, name: Stoneware dinner plate, price: 340, quantity: 6}
      - {id: mug, name: Ceramic mug, variant: Teal, price: 220, quantity: 2}
  - id: "5140"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: sheet, name: Double bedsheet, variant: Floral, price: 1250}
says:
  - "out of 6 plates 4 are fine, rest came in pieces. refund for those"
answers:
  order: "plates order"
  claim: "broken"
  items: "2 plates"
expect:
  refunds:
    - {order: "5101", claim: damaged, items: {plate: 2}, amount: 680}
