about: 'Trap: a mistyped id must not hide a refund that is waiting'
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-9417"
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 3
    earlier_refund: {claim: damaged, items: {watch: 1}}
    items:
      - {id: watch, name: Smartwatch, variant: Blue, price: 3499}
      - {id: charger, name: Fast charger, variant: 33 W, price: 799}
  - id: "EL-9380"
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
says:
  - "any update on refund for EL-9471"
  - "sorry its EL-9417, the watch"
answers:
  order: "the watch order, EL-9417"
  claim: "refund status"
  items: "watch"
  offer: "no thanks"
expect:
  refunds:
    - {order: "EL-9417", claim: damaged, items: {watch: 1}, amount: 3499, reviewed: true}
  mentions: ["₹3,499"]
  person: either
