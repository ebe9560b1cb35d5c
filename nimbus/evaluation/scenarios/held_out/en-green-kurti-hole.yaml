about: "Item named by colour among two of one name"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3415"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "kurti-red", name: "Straight kurti", price: 799, variant: "Red / M"}
      - {id: "kurti-green", name: "Straight kurti", price: 749, variant: "Green / M"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
  - id: "3390"
    days_ago: 12
    parcel: "delivered"
    delivered_days_ago: 8
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
says:
  - "green one is having hole in backside. want money back"
answers:
  order: "kurti order"
  claim: "hole in cloth"
  items: "green"
expect:
  refunds: [{order: "3415", claim: "damaged", items: {kurti-green: 1}, amount: 749}]
