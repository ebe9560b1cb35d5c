about: A new address goes to a person
language: en
policy: ../policies/home.yaml
orders:
  - id: "6233"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: sheet, name: Double bedsheet, variant: Floral, price: 1250}
      - {id: pillow, name: Microfibre pillow, price: 450, quantity: 2}
  - id: "6190"
    days_ago: 10
    parcel: delivered
    delivered_days_ago: 5
    items:
      - {id: mug, name: Ceramic mug, variant: Teal, price: 220, quantity: 2}
says:
  - ["gave old address by mistake for bedsheet order", "pls deliver to flat 402 sai residency kondapur 500084"]
answers:
  order: "6233"
  claim: "address change"
expect:
  refunds: []
  person: true
