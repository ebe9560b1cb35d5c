about: "Tracking for the newest order"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8420"
    days_ago: 20
    parcel: "delivered"
    delivered_days_ago: 15
    items:
      - {id: "cooker", name: "Pressure cooker", price: 1890, variant: "5 L"}
  - id: "8455"
    days_ago: 10
    parcel: "delivered"
    delivered_days_ago: 6
    items:
      - {id: "clock", name: "Wall clock", price: 870}
      - {id: "diya", name: "Brass diya", price: 540}
  - id: "8499"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "curtain", name: "Door curtain", price: 640, variant: "Cream", quantity: 4}
      - {id: "lamp", name: "Table lamp", price: 1320}
says:
  - "traking no for my latest order pls"
answers:
  order: "latest one"
  claim: "tracking"
expect:
  refunds: []
  mentions: ["TRK8499"]
