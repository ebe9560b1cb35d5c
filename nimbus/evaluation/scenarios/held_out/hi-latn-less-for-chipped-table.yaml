about: "Lowers the amount at the card"
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: "3049"
    days_ago: 8
    shipping: 150
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "table", name: "Side table", price: 2600, variant: "Walnut"}
      - {id: "coaster", name: "Coaster set", price: 299}
  - id: "2911"
    days_ago: 24
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 20
    items:
      - {id: "pillow", name: "Pillow", price: 499, quantity: 2}
says:
  - "side table ka kona tuta hua aya h refund chahiye"
answers:
  order: "table wala"
  claim: "kona tuta h"
  items: "table"
  amount: "700"
  card: "nhi pura mat do, 700 hi krdo repair krwa lunga"
expect:
  refunds:
    - {order: "3049", claim: "damaged", amount: 700, items: {table: 1}}
  person: false
