about: "Two units of six are broken"
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: "7731"
    days_ago: 5
    shipping: 60
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "glass", name: "Juice glass", price: 140, quantity: 6}
      - {id: "jug", name: "Water jug", price: 620}
  - id: "7602"
    days_ago: 19
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 15
    items:
      - {id: "mat", name: "Door mat", price: 349}
      - {id: "hooks", name: "Wall hooks", price: 199}
says:
  - "6 glass mangaye the 2 chaknachur nikle dabbe me. un do ka refund"
answers:
  order: "kal jo aya"
  claim: "toote hue the"
  items: "2 glass"
expect:
  refunds:
    - {order: "7731", claim: "damaged", amount: 280, items: {glass: 2}}
  person: false
