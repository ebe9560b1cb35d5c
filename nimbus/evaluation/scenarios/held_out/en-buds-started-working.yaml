about: "Withdraws a refund under review"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62733"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 3
    earlier_refund: {claim: "damaged", items: {earbuds: 1}}
    items:
      - {id: "earbuds", name: "Wireless earbuds", price: 1799, variant: "Black"}
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
  - id: "62780"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "mouse", name: "Wireless mouse", price: 599}
says:
  - "earbuds working now after reset. close my refund request, not needed"
answers:
  order: "62733"
  claim: "take back the refund request"
  items: "earbuds"
expect:
  refunds: []
