about: Tracking for a parcel on its way
language: hi-latn
policy: ../policies/electronics.yaml
orders:
- id: '24816'
  days_ago: 3
  shipping: 0
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: watch
    name: Smart watch
    variant: Rose gold
    price: 3299
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
- id: '24590'
  days_ago: 14
  shipping: 49
  parcel: delivered
  delivered_days_ago: 10
  promised_days_ago: 9
  items:
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
says:
- [hlo, meri watch kaha tk pahuchi, kb milegi]
answers: {order: watch wala, claim: bas status janna h, items: watch}
expect:
  refunds: []
  mentions: [TRK24816]
