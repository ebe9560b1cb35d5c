about: "Not received, but not yet due"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62150"
    days_ago: 3
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "earbuds", name: "Wireless earbuds", price: 1799, variant: "Black"}
      - {id: "charger", name: "Fast charger 33W", price: 849}
  - id: "62100"
    days_ago: 11
    parcel: "delivered"
    delivered_days_ago: 7
    items:
      - {id: "pendrive", name: "Pen drive", price: 549, variant: "128 GB"}
says:
  - "earbuds not yet recieved"
  - "when i will get"
answers:
  order: "62150"
  claim: "not come yet"
  items: "both"
expect:
  refunds: []
  person: "either"
  mentions: ["TRK62150"]
