about: A return named by colour
language: hi-latn
policy: ../policies/clothes.yaml
orders:
- id: '5289'
  days_ago: 6
  shipping: 49
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: tee-green
    name: Polo T-shirt
    variant: Green / M
    price: 599
    tags: [regular]
  - id: tee-red
    name: Polo T-shirt
    variant: Red / M
    price: 649
    tags: [regular]
- id: '5133'
  days_ago: 21
  shipping: 49
  parcel: delivered
  delivered_days_ago: 17
  promised_days_ago: 16
  items:
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
says: ['hari wali tshirt pasand nhi aayi return krni h, laal rakh rha hu']
answers: {order: '5289', claim: pasand nhi aayi bas, items: hari wali}
expect:
  refunds:
  - order: '5289'
    claim: unwanted
    items: {tee-green: 1}
    amount: 549
