about: "Size exchange goes to a person"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4803"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "shirt", name: "Linen shirt", price: 1199, variant: "White / 40"}
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
  - id: "4825"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
says:
  - "shirt 40 is tight can u send 42 insted"
answers:
  order: "4803"
  claim: "size exchange"
  items: "shirt"
expect:
  refunds: []
  person: true
