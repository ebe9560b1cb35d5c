about: "A double charge with one payment on record"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62263"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "speaker", name: "Bluetooth speaker", price: 2199, variant: "Red"}
      - {id: "mouse", name: "Wireless mouse", price: 599}
  - id: "62300"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "pendrive", name: "Pen drive", price: 549, variant: "128 GB"}
says:
  - "credit card stmt showing 2798 twice for speaker order. reverse one"
answers:
  order: "62263"
  claim: "charged twice"
expect:
  refunds: [{order: "62263", claim: "charged_twice", amount: 2798, reviewed: true}]
