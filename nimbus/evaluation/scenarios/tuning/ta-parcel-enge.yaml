about: Tracking for a parcel on its way
language: ta
policy: ../policies/electronics.yaml
orders:
- id: '80694'
  days_ago: 3
  shipping: 49
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: keyboard
    name: Keyboard
    price: 1349
    tags: [regular]
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
- id: '80411'
  days_ago: 18
  shipping: 49
  parcel: delivered
  delivered_days_ago: 14
  promised_days_ago: 13
  items:
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
says: ['கீபோர்டு எப்போ வரும்? இப்ப எங்க இருக்கு']
answers: {order: '80694', claim: எங்க இருக்குனு தெரியணும், items: கீபோர்டு}
expect:
  refunds: []
  mentions: [TRK80694]
