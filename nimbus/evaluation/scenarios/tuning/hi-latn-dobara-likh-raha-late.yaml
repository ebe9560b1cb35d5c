about: A word for again is not a double charge
language: hi-latn
policy: ../policies/home.yaml
orders:
- id: '3973'
  days_ago: 13
  shipping: 79
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 7
  items:
  - id: curtain
    name: Door curtain
    variant: Beige
    price: 620
    quantity: 4
    tags: [regular]
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
- id: '4050'
  days_ago: 2
  shipping: 79
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: clock
    name: Wall clock
    price: 780
    tags: [regular]
says: ['dobara msg kr rha hu, parde 5 din late aaye the. deri ka jo paisa banta h do']
answers: {order: parde wala 3973, claim: late delivery, items: pura order}
expect:
  refunds:
  - {order: '3973', claim: late, amount: 100}
