about: 'Trap: not received, though the parcel is marked delivered'
language: en
policy: ../policies/home.yaml
orders:
  - id: "5719"
    days_ago: 6
    shipping: 50
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: lamp, name: Table lamp, variant: Brass, price: 1650}
      - {id: mat, name: Coir doormat, price: 290}
  - id: "5680"
    days_ago: 14
    parcel: delivered
    delivered_days_ago: 10
    items:
      - {id: towel, name: Bath towel, variant: Yellow, price: 380, quantity: 2}
says:
  - ["lamp order showing delivered", "nobody came", "checked with neighbours also", "refund now"]
answers:
  order: "5719"
  claim: "not received"
  items: "whole parcel"
expect:
  refunds:
    - {order: "5719", claim: not_received, amount: 1990, reviewed: true}
