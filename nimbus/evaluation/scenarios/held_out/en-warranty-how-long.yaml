about: "Asks about the warranty"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62510"
    days_ago: 12
    parcel: "delivered"
    delivered_days_ago: 8
    items:
      - {id: "watch", name: "Smart watch", price: 3299, variant: "Blue"}
  - id: "62555"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "earbuds", name: "Wireless earbuds", price: 1799, variant: "Black"}
      - {id: "charger", name: "Fast charger 33W", price: 849}
says:
  - "how much warranty u give on products"
answers:
  claim: "no issue just asking"
  offer: "no"
expect:
  refunds: []
