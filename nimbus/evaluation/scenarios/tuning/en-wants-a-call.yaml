about: Asks for a person and adds detail
language: en
policy: ../policies/electronics.yaml
orders:
- id: '13407'
  days_ago: 4
  shipping: 0
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: watch
    name: Smart watch
    variant: Rose gold
    price: 3299
    tags: [regular]
- id: '13266'
  days_ago: 15
  shipping: 49
  parcel: delivered
  delivered_days_ago: 11
  promised_days_ago: 10
  items:
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
says: [no bot pls. get me someone from ur team, 'its regarding the watch order, call after 6pm']
expect:
  refunds: []
  person: true
