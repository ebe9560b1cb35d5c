about: "A policy question with no claim"
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: "1596"
    days_ago: 6
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "pan", name: "Frying pan", price: 949}
      - {id: "spatula", name: "Spatula", price: 129}
  - id: "1640"
    days_ago: 1
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "jar", name: "Storage jar", price: 199, quantity: 4}
says:
  - "ek general sawal, aapke yaha refund bank me aane me kitne din lagte h"
expect:
  person: false
