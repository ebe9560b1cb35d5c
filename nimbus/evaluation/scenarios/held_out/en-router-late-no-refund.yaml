about: "Late is declined by the rule"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61407"
    days_ago: 11
    parcel: "delivered"
    delivered_days_ago: 1
    shipping: 60
    promised_days_ago: 6
    items:
      - {id: "router", name: "WiFi router", price: 1899}
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
  - id: "61430"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "mouse", name: "Wireless mouse", price: 599}
says:
  - "router deliverd 5 days late my wfh suffered. give some refund for delay"
answers:
  order: "61407"
  claim: "late delivery"
  items: "all"
  offer: "leave it"
expect:
  refunds: []
  declined: true
  person: "either"
