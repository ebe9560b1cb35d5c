about: "Money gone and no order"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62340"
    days_ago: 13
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "trimmer", name: "Beard trimmer", price: 1149}
  - id: "62371"
    days_ago: 8
    parcel: "delivered"
    delivered_days_ago: 4
    items:
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
      - {id: "charger", name: "Fast charger 33W", price: 849}
says:
  - ["tried to buy tablet now", "phonepe 12499 cut", "page got stuck no order id came"]
answers:
  order: "no order is created thats the issue"
  claim: "money deducted order not placed"
expect:
  refunds: []
  person: true
