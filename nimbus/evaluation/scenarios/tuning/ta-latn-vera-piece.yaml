about: A replacement goes to staff
language: ta
policy: ../policies/electronics.yaml
orders:
- id: '91260'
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
- id: '91388'
  days_ago: 1
  shipping: 49
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
says:
- [speaker la sound eh varala, kaasu venam vera piece maathi anuppunga]
answers: {order: speaker order, claim: replacement venum, items: speaker}
expect:
  refunds: []
  person: true
