about: "Two orders in one message"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5611"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "frock", name: "Kids party frock", price: 899, variant: "Yellow / 5Y"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
  - id: "5655"
    days_ago: 0
    parcel: "undispatched"
    promised_days_ago: -5
    shipping: 49
    items:
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
says:
  - "2 things. 5611 frock came torn refund that. and 5655 cancel it"
answers:
  order: ["5611", "5655"]
  claim: ["frock torn", "cancel 5655"]
  items: ["frock", "track pants"]
expect:
  refunds: [{order: "5611", claim: "damaged", items: {frock: 1}, amount: 899}, {order: "5655", claim: "cancel", amount: 748}]
