about: "Asks for a person"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62620"
    days_ago: 3
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "keyboard", name: "Mechanical keyboard", price: 2599}
      - {id: "mouse", name: "Wireless mouse", price: 599}
  - id: "62590"
    days_ago: 10
    parcel: "delivered"
    delivered_days_ago: 6
    items:
      - {id: "pendrive", name: "Pen drive", price: 549, variant: "128 GB"}
says:
  - ["no bot pls", "connect to customer care executive"]
expect:
  refunds: []
  person: true
