about: "Corrects the item at the card"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5209"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "kurti-green", name: "Straight kurti", price: 749, variant: "Green / M"}
      - {id: "kurti-red", name: "Straight kurti", price: 799, variant: "Red / M"}
  - id: "5240"
    days_ago: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
says:
  - "green kurti return pls, not liking"
answers:
  order: "5209"
  claim: "dont like it"
  items: "green kurti"
  card: "sry sry not green. red one i want to return"
expect:
  refunds: [{order: "5209", claim: "unwanted", items: {kurti-red: 1}, amount: 749}]
