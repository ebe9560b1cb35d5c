about: "Two units of three are missing"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3302"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 1
    shipping: 49
    items:
      - {id: "leggings", name: "Churidar leggings", price: 379, variant: "White", quantity: 3}
      - {id: "kurti-green", name: "Straight kurti", price: 749, variant: "Green / M"}
  - id: "3330"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "frock", name: "Kids party frock", price: 899, variant: "Yellow / 5Y"}
says:
  - ["paid for 3 leggins", "in packet only 1 is thr", "balance 2 amount return pls"]
answers:
  order: "the leggings one"
  claim: "2 pcs missing"
  items: "2 leggings"
expect:
  refunds: [{order: "3302", claim: "missing_item", items: {leggings: 2}, amount: 758}]
