about: "A faulty item is reviewed"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61021"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "earbuds", name: "Wireless earbuds", price: 1799, variant: "Black"}
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
  - id: "61077"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "mouse", name: "Wireless mouse", price: 599}
says:
  - ["bro earbuds left side no sound", "from day 1", "refund"]
answers:
  order: "earbuds order"
  claim: "defective"
  items: "buds"
expect:
  refunds: [{order: "61021", claim: "damaged", items: {earbuds: 1}, amount: 1799, reviewed: true}]
