about: An address change goes to staff
language: hi
policy: ../policies/electronics.yaml
orders:
- id: '57241'
  days_ago: 0
  shipping: 0
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: speaker
    name: Bluetooth speaker
    variant: Blue
    price: 2499
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
- id: '57003'
  days_ago: 17
  shipping: 49
  parcel: delivered
  delivered_days_ago: 13
  promised_days_ago: 12
  items:
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
says: [पता गलत डल गया है स्पीकर लखनऊ वाले घर भेजना है]
answers: {order: '57241', claim: पता बदलना है}
expect:
  refunds: []
  person: true
