about: "A fault is reviewed by rule"
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: "5172"
    days_ago: 5
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "buds", name: "Wireless earbuds", price: 1799, variant: "Black"}
      - {id: "guard", name: "Screen guard", price: 199}
  - id: "5230"
    days_ago: 1
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "tripod", name: "Phone tripod", price: 599}
says:
  - ["bro earbuds left side la sound eh varala", "vanthathula irunthe apdi than", "kaasu thirupi kudunga"]
answers:
  order: "earbuds order"
  claim: "vela seiyala faulty piece"
  items: "earbuds mattum"
expect:
  refunds:
    - {order: "5172", claim: "damaged", amount: 1799, items: {buds: 1}, reviewed: true}
  person: false
