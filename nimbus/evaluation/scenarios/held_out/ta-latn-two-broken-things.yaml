about: "Two broken items of three"
language: ta
policy: ../policies/home.yaml
orders:
  - id: "7568"
    days_ago: 6
    shipping: 70
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "teapot", name: "Glass teapot", price: 850}
      - {id: "frame", name: "Photo frame", price: 390}
      - {id: "runner", name: "Table runner", price: 450}
  - id: "7630"
    days_ago: 1
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "mat", name: "Yoga mat", price: 699}
says:
  - ["teapot um photo frame um norungi poi vanthuruku", "runner ok", "antha rendukum panam venum"]
answers:
  order: "7568"
  claim: "odanjiruku"
  items: "teapot, frame rendum"
expect:
  refunds:
    - {order: "7568", claim: "damaged", amount: 1240, items: {teapot: 1, frame: 1}}
  person: false
