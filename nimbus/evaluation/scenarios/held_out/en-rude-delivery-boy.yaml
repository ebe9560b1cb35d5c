about: "Another kind of complaint goes to a person"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5810"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
      - {id: "shirt", name: "Linen shirt", price: 1199, variant: "White / 40"}
  - id: "5840"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "vest", name: "Cotton vest", price: 189, variant: "90 cm", quantity: 2, tags: ["innerwear"]}
says:
  - "ur delivery boy took 100rs extra n spoke very rudely with my mother. want to raise complaint"
answers:
  order: "5810"
  claim: "delivery boy behaviour"
  items: "items are fine"
expect:
  refunds: []
  person: true
