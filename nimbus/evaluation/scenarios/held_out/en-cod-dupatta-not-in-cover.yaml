about: "Missing item on a cash order"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5703"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    payment: "cash"
    items:
      - {id: "anarkali", name: "Rayon anarkali", price: 1449, variant: "Maroon / L"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
  - id: "5730"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
says:
  - "dupatta not there in the cover only dress came. i paid full cash to delivery boy, give that money back"
answers:
  order: "5703"
  claim: "missing"
  items: "dupatta"
expect:
  refunds: [{order: "5703", claim: "missing_item", items: {dupatta: 1}, amount: 399}]
