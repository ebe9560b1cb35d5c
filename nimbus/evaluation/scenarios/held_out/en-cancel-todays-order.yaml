about: "Cancel an order named by day"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4102"
    days_ago: 9
    parcel: "delivered"
    delivered_days_ago: 4
    items:
      - {id: "shirt", name: "Linen shirt", price: 1199, variant: "White / 40"}
  - id: "4166"
    days_ago: 0
    parcel: "undispatched"
    promised_days_ago: -5
    shipping: 49
    items:
      - {id: "kurti-red", name: "Straight kurti", price: 799, variant: "Red / M"}
      - {id: "palazzo", name: "Printed palazzo", price: 579, variant: "Navy / XL"}
says:
  - "todays order pls cancle. by mistake placed"
answers:
  order: "the one i placed today"
  claim: "cancel order"
  items: "full order"
expect:
  refunds: [{order: "4166", claim: "cancel", amount: 1427}]
