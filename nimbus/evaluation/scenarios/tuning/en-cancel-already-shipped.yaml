about: 'Trap: the order to cancel has left, and another has not'
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8617"
    days_ago: 3
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: speaker, name: Bluetooth speaker, variant: Red, price: 2299}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "EL-8650"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: bank, name: Power bank, variant: 20000 mAh, price: 1599}
says:
  - "cancel my speaker order, getting cheaper outside"
answers:
  order: "speaker one"
  claim: "cancel"
  items: "full order"
expect:
  refunds: []
  declined: true
  person: either
