about: "Not received but marked delivered"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4615"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "anarkali", name: "Rayon anarkali", price: 1449, variant: "Maroon / L"}
      - {id: "palazzo", name: "Printed palazzo", price: 579, variant: "Navy / XL"}
  - id: "4640"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "vest", name: "Cotton vest", price: 189, variant: "90 cm", quantity: 2, tags: ["innerwear"]}
says:
  - ["got sms delivered for 4615", "but nobody came", "asked watchman also. i want refund"]
answers:
  order: "4615"
  claim: "not got the parcel"
  items: "whole parcel"
expect:
  refunds: [{order: "4615", claim: "not_received", amount: 2028, reviewed: true}]
