about: "Corrects the order at the card"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62950"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "router", name: "WiFi router", price: 1899}
  - id: "62958"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "trimmer", name: "Beard trimmer", price: 1149}
      - {id: "pendrive", name: "Pen drive", price: 549, variant: "128 GB"}
says:
  - "cancel 62950"
answers:
  order: ["62950", "62958"]
  claim: "cancel"
  items: "full order"
  card: "oh no wrong number. 62958 i meant, router i need"
expect:
  refunds: [{order: "62958", claim: "cancel", amount: 1698}]
