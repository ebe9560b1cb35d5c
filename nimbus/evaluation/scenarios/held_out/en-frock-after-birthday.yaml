about: "Late delivery pays shipping"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3903"
    days_ago: 10
    parcel: "delivered"
    delivered_days_ago: 1
    shipping: 89
    promised_days_ago: 5
    items:
      - {id: "frock", name: "Kids party frock", price: 899, variant: "Yellow / 5Y"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
  - id: "3960"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
says:
  - ["frock came 4 days late", "bday also over", "atleast delivery charge u refund"]
answers:
  order: "frock order"
  claim: "late delivery"
  items: "full order came late"
expect:
  refunds: [{order: "3903", claim: "late", amount: 89}]
