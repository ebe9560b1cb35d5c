about: A claim waiting for review is withdrawn, and an undispatched order is left alone
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-9306"
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 3
    earlier_refund: {claim: damaged, items: {speaker: 1}}
    items:
      - {id: speaker, name: Bluetooth speaker, variant: Red, price: 2299}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "EL-9350"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: keyboard, name: Mechanical keyboard, price: 2799}
says:
  - "speaker started working after full charge lol. cancel my refund request"
answers:
  order: "speaker order"
  claim: "cancel the refund request, not any order"
  items: "speaker"
expect:
  refunds: []
