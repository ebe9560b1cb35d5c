about: A replacement goes to staff
language: en
policy: ../policies/electronics.yaml
orders:
- id: '82619'
  days_ago: 4
  shipping: 49
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - id: trimmer
    name: Beard trimmer
    price: 1199
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
- id: '82700'
  days_ago: 1
  shipping: 0
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: speaker
    name: Bluetooth speaker
    variant: Blue
    price: 2499
    tags: [regular]
says: [trimmer not switching on. dont want money just send a new piece]
answers: {order: '82619', claim: need replacement, items: trimmer}
expect:
  refunds: []
  person: true
