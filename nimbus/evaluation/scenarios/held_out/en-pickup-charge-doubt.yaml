about: "Asks about the return fee"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5402"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "anarkali", name: "Rayon anarkali", price: 1449, variant: "Maroon / L"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
  - id: "5420"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "palazzo", name: "Printed palazzo", price: 579, variant: "Navy / XL"}
says:
  - "one doubt. for returns any pickup charges r there?"
answers:
  claim: "only asking the rule"
  offer: "no thanks"
expect:
  refunds: []
  mentions: ["₹50"]
