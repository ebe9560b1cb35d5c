about: "One damaged item of two, told in a burst"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3107"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 1
    shipping: 59
    items:
      - {id: "anarkali", name: "Rayon anarkali", price: 1449, variant: "Maroon / L"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
  - id: "3140"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
says:
  - ["hello mam", "anarkali recieved yday", "side stiching fully opened n one hole also", "pls refund"]
answers:
  order: "anarkali order"
  claim: "came torn"
  items: "anarkali only dupatta is ok"
expect:
  refunds: [{order: "3107", claim: "damaged", items: {anarkali: 1}, amount: 1449}]
