about: A dispatched order cannot be cancelled
language: en
policy: ../policies/electronics.yaml
orders:
- id: '40925'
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
- id: '40711'
  days_ago: 12
  shipping: 49
  parcel: delivered
  delivered_days_ago: 8
  promised_days_ago: 7
  items:
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
says: [cancel keyboard mouse order]
answers: {order: '40925', claim: want to cancel, items: both, offer: 'no'}
expect:
  refunds: []
  declined: true
  person: either
