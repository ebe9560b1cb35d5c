about: "Clearance return is declined"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7931"
    days_ago: 9
    parcel: "delivered"
    delivered_days_ago: 5
    items:
      - {id: "rug", name: "Jute rug", price: 990, tags: ["clearance"]}
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
  - id: "7980"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "kettle", name: "Electric kettle", price: 1080}
says:
  - "jute rug return. not liking"
answers:
  order: "7931"
  claim: "didnt like it"
  items: "rug"
  offer: "nah"
expect:
  refunds: []
  declined: true
  person: "either"
