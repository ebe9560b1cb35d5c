about: Lateness is declined, and the customer appeals
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8510"
    days_ago: 11
    shipping: 99
    parcel: delivered
    delivered_days_ago: 1
    promised_days_ago: 5
    items:
      - {id: keyboard, name: Mechanical keyboard, price: 2799}
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
  - id: "EL-8480"
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 10
    items:
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
says:
  - "keyboard order came 4 days late i want refund for the delay"
  - "not acceptable, escalate to ur senior"
answers:
  order: "8510"
  claim: "late"
  items: "whole order"
expect:
  refunds: []
  declined: true
  person: true
