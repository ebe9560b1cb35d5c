about: "Address change goes to a person"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4911"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "kurti-green", name: "Straight kurti", price: 749, variant: "Green / M"}
      - {id: "leggings", name: "Churidar leggings", price: 379, variant: "White", quantity: 3}
  - id: "4880"
    days_ago: 10
    parcel: "delivered"
    delivered_days_ago: 6
    items:
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
says:
  - ["i hav shifted my PG", "kurti order pls deliver to new adress", "2nd cross BTM layout"]
answers:
  order: "4911"
  claim: "address change"
expect:
  refunds: []
  person: true
