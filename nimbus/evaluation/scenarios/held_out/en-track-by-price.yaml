about: "Tracking for an order named by price"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62031"
    days_ago: 3
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "watch", name: "Smart watch", price: 3299, variant: "Blue"}
  - id: "62044"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "powerbank", name: "Power bank", price: 1399, variant: "20000 mAh"}
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
  - id: "61990"
    days_ago: 12
    parcel: "delivered"
    delivered_days_ago: 7
    items:
      - {id: "mouse", name: "Wireless mouse", price: 599}
says:
  - "3299 rs order status"
answers:
  order: "3299 one"
  claim: "where is it"
expect:
  refunds: []
  mentions: ["TRK62031"]
