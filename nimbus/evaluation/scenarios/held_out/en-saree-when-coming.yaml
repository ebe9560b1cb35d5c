about: "Tracking for an order named by item"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4401"
    days_ago: 11
    parcel: "delivered"
    delivered_days_ago: 6
    items:
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
  - id: "4447"
    days_ago: 3
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "saree", name: "Banarasi silk saree", price: 4299, variant: "Pink"}
      - {id: "petticoat", name: "Cotton petticoat", price: 329}
says:
  - ["hii", "saree till when it will come??"]
answers:
  order: "saree one"
  claim: "just want to know where it reached"
expect:
  refunds: []
  mentions: ["TRK4447"]
