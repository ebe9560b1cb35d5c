about: "Cancel an unpaid cash order"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4220"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    payment: "unpaid"
    shipping: 40
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
  - id: "4190"
    days_ago: 10
    parcel: "delivered"
    delivered_days_ago: 5
    items:
      - {id: "palazzo", name: "Printed palazzo", price: 579, variant: "Navy / XL"}
says:
  - ["cod order jeans n tshirt", "dont send", "cancel it going out of station"]
answers:
  order: "4220"
  claim: "cancel"
  items: "both"
expect:
  refunds: []
  cancelling: ["4220"]
