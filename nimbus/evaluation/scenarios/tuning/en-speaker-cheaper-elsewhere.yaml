about: A change of mind is declined
language: en
policy: ../policies/electronics.yaml
orders:
- id: '31562'
  days_ago: 5
  shipping: 0
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: speaker
    name: Bluetooth speaker
    variant: Blue
    price: 2499
    tags: [regular]
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
- id: '31640'
  days_ago: 1
  shipping: 49
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
says: ['speaker works fine but i dont want it now, saw cheaper in sale. return']
answers: {order: '31562', claim: changed mind, items: speaker}
expect:
  refunds: []
  declined: true
  person: either
