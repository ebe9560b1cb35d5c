about: An exchange goes to staff
language: hi-latn
policy: ../policies/clothes.yaml
orders:
- id: '7462'
  days_ago: 4
  shipping: 69
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - id: jeans
    name: Slim jeans
    variant: Black / 32
    price: 1599
    tags: [regular]
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
- id: '7499'
  days_ago: 0
  shipping: 69
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
says: [jeans kamar pe tight h 34 bhej do iske badle]
answers: {order: jeans wala, claim: size badalna h, items: jeans}
expect:
  refunds: []
  person: true
