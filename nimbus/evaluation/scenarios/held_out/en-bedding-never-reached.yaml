about: "Lost parcel found from a status question"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8360"
    days_ago: 15
    parcel: "lost"
    promised_days_ago: 10
    shipping: 80
    items:
      - {id: "bedsheet", name: "Cotton bedsheet", price: 1150, variant: "King / Indigo"}
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
  - id: "8395"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "jar", name: "Glass jar", price: 180, variant: "1 L", quantity: 4}
says:
  - "bedsheet order 15 days no news, not received"
  - "then refund my money"
answers:
  order: "8360"
  claim: "not received"
  items: "all of it"
expect:
  refunds: [{order: "8360", claim: "not_received", amount: 2050}]
