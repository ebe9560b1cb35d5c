about: "Wrong size sent"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7418"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 3
    shipping: 60
    items:
      - {id: "cooker", name: "Pressure cooker", price: 1890, variant: "5 L"}
      - {id: "tawa", name: "Dosa tawa", price: 760}
  - id: "7450"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "lamp", name: "Table lamp", price: 1320}
says:
  - "5 ltr cooker ordered 3 ltr recieved. pls refund the same"
answers:
  order: "7418"
  claim: "wrong item"
  items: "cooker"
expect:
  refunds: [{order: "7418", claim: "wrong_item", items: {cooker: 1}, amount: 1890}]
