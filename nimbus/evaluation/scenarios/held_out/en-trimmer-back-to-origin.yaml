about: "Parcel sent back by the courier"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61815"
    days_ago: 10
    parcel: "returned"
    promised_days_ago: 5
    shipping: 45
    items:
      - {id: "trimmer", name: "Beard trimmer", price: 1149}
      - {id: "charger", name: "Fast charger 33W", price: 849}
  - id: "61850"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "pendrive", name: "Pen drive", price: 549, variant: "128 GB"}
says:
  - ["trimmer order showing RTO", "i never got any call also", "refund it"]
answers:
  order: "61815"
  claim: "never delivered"
  items: "full"
expect:
  refunds: [{order: "61815", claim: "not_received", amount: 2043}]
