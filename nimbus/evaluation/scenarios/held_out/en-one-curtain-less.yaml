about: "One unit is missing"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7525"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "curtain", name: "Door curtain", price: 640, variant: "Cream", quantity: 4}
      - {id: "bedsheet", name: "Cotton bedsheet", price: 1150, variant: "King / Indigo"}
  - id: "7480"
    days_ago: 19
    parcel: "delivered"
    delivered_days_ago: 14
    items:
      - {id: "kettle", name: "Electric kettle", price: 1080}
says:
  - "curtains 4 nos billed, 3 nos only recd. refund 1"
answers:
  order: "7525"
  claim: "short quantity"
  items: "1 curtain"
expect:
  refunds: [{order: "7525", claim: "missing_item", items: {curtain: 1}, amount: 640}]
