about: "Backs out of a cancellation at the card"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8255"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "kettle", name: "Electric kettle", price: 1080}
      - {id: "mug", name: "Ceramic mug", price: 220, variant: "Teal", quantity: 6}
  - id: "8210"
    days_ago: 12
    parcel: "delivered"
    delivered_days_ago: 7
    items:
      - {id: "tawa", name: "Dosa tawa", price: 760}
says:
  - "cancel kettle order"
answers:
  order: "8255"
  claim: "cancel"
  items: "all"
  card: ["no no wife is saying let it come", "no keep the order"]
expect:
  refunds: []
