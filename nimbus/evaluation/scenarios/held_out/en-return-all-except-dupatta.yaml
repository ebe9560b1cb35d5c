about: "Everything but one item is returned, with one fee"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3712"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    shipping: 59
    items:
      - {id: "anarkali", name: "Rayon anarkali", price: 1449, variant: "Maroon / L"}
      - {id: "palazzo", name: "Printed palazzo", price: 579, variant: "Navy / XL"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
  - id: "3680"
    days_ago: 20
    parcel: "delivered"
    delivered_days_ago: 15
    items:
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
says:
  - "want to return everything in 3712 except dupatta, not liking the look"
answers:
  order: "3712"
  claim: "not liked"
  items: "all except dupatta"
expect:
  refunds: [{order: "3712", claim: "unwanted", items: {anarkali: 1, palazzo: 1}, amount: 1978}]
