about: "A new address goes to a person"
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: "6639"
    days_ago: 1
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "curtain", name: "Blackout curtain", price: 899, variant: "Teal", quantity: 2}
      - {id: "rod", name: "Curtain rod", price: 650}
  - id: "6500"
    days_ago: 16
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 12
    items:
      - {id: "bin", name: "Pedal bin", price: 549}
says:
  - "6639 pe purane flat ka pata dal gya. ab hum B-402 shanti kunj wakad me h wahi bhejna"
answers:
  order: "6639"
  claim: "address badalna h"
expect:
  person: true
