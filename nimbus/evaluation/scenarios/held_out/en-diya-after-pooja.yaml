about: "Late pays a fixed sum"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7609"
    days_ago: 12
    parcel: "delivered"
    delivered_days_ago: 2
    shipping: 50
    promised_days_ago: 6
    items:
      - {id: "diya", name: "Brass diya", price: 540}
      - {id: "lamp", name: "Table lamp", price: 1320}
  - id: "7670"
    days_ago: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "tiffin", name: "Steel tiffin box", price: 460}
says:
  - "diya reached after pooja got over. 4 days delay. what compensation u will give"
answers:
  order: "diya order"
  claim: "came late"
  items: "whole order"
expect:
  refunds: [{order: "7609", claim: "late", amount: 100}]
