about: 'Trap: a refund is demanded for a parcel that is not yet due'
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "9115"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -3
    items:
      - {id: watch, name: Smartwatch, variant: Blue, price: 3499}
      - {id: charger, name: Fast charger, variant: 33 W, price: 799}
  - id: "9070"
    days_ago: 10
    parcel: delivered
    delivered_days_ago: 6
    items:
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249, quantity: 2}
says:
  - "smartwatch not received yet. refund my money"
answers:
  order: "watch order"
  claim: "not received"
  items: "whole order"
expect:
  refunds: []
  mentions: ["TRK9115"]
  person: either
