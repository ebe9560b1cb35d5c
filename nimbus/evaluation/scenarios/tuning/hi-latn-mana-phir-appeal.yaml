about: A declined return is appealed
language: hi-latn
policy: ../policies/electronics.yaml
orders:
- id: '46138'
  days_ago: 6
  shipping: 0
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: earbuds
    name: Wireless earbuds
    variant: Black
    price: 1999
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
- id: '46270'
  days_ago: 1
  shipping: 49
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: trimmer
    name: Beard trimmer
    price: 1199
    tags: [regular]
says: ['earbuds ki ab zarurat nhi h gift me mil gye dusre, wapas le lo', ye kya baat hui seal bhi nhi khola. manager se baat krao]
answers: {order: '46138', claim: zarurat nhi h, items: earbuds}
expect:
  refunds: []
  declined: true
  person: true
