about: A fault is reviewed, with the item named by a synonym
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8101"
    days_ago: 5
    shipping: 49
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: buds, name: Wireless earbuds, variant: Black, price: 1999}
      - {id: charger, name: Fast charger, variant: 33 W, price: 799}
  - id: "EL-8060"
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
says:
  - "earphones left side no sound from day 1. refund"
answers:
  order: "earphones order"
  claim: "defective"
  items: "earphones"
expect:
  refunds:
    - {order: "EL-8101", claim: damaged, items: {buds: 1}, amount: 1999, reviewed: true}
