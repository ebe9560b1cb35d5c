about: "Innerwear return is declined"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3809"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "vest", name: "Cotton vest", price: 189, variant: "90 cm", quantity: 2, tags: ["innerwear"]}
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
  - id: "3831"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
says:
  - "both cotton vests i want to return, dont need now"
answers:
  order: "3809"
  claim: "not required, bought extra"
  items: "2 vests"
  offer: "no leave it"
expect:
  refunds: []
  declined: true
  person: "either"
