about: "Innerwear cannot be returned"
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: "4128"
    days_ago: 5
    shipping: 49
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "vest", name: "Cotton vest", price: 220, variant: "White / 90", quantity: 3, tags: ["innerwear"]}
      - {id: "shorts", name: "Running shorts", price: 499}
  - id: "4050"
    days_ago: 12
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "polo", name: "Polo T-shirt", price: 699}
says:
  - "teeno vest wapas lelo, mann badal gya ab nhi chahiye"
answers:
  order: "vest wala"
  claim: "kharabi koi nhi bas nahi chahiye"
  items: "3 vest"
  offer: "nhi"
expect:
  person: "either"
  declined: true
