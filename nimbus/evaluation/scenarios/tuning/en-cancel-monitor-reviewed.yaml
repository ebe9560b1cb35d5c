about: A cancellation above the review threshold
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8720"
    days_ago: 1
    shipping: 150
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: monitor, name: LED monitor, variant: 24 inch, price: 9499}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "EL-8670"
    days_ago: 9
    parcel: delivered
    delivered_days_ago: 5
    items:
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
says:
  - "Hi, please cancel the monitor order, full thing. Office is giving me one."
answers:
  order: "EL-8720"
  claim: "cancellation"
  items: "everything"
expect:
  refunds:
    - {order: "EL-8720", claim: cancel, amount: 9898, reviewed: true}
