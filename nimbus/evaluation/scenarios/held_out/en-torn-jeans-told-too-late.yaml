about: "Damage outside the window, then an appeal"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5508"
    days_ago: 13
    parcel: "delivered"
    delivered_days_ago: 10
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
  - id: "5570"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
says:
  - "jeans came torn at pocket need refund"
  - "i was at native place so opened today only. pls ask ur manager to reconsider"
answers:
  order: "5508"
  claim: "torn"
  items: "jeans"
expect:
  refunds: []
  declined: true
  person: true
