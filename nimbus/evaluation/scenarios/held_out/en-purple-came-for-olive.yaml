about: "Wrong colour sent"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3521"
    days_ago: 4
    parcel: "delivered"
    delivered_days_ago: 1
    shipping: 69
    items:
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
  - id: "3533"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "shirt", name: "Linen shirt", price: 1199, variant: "White / 40"}
says:
  - "i orderd olive tshirt u ppl sent purple 🙄 no exchange n all just refund"
answers:
  order: "tshirt order"
  claim: "wrong colour sent"
  items: "polo"
expect:
  refunds: [{order: "3521", claim: "wrong_item", items: {polo: 1}, amount: 649}]
