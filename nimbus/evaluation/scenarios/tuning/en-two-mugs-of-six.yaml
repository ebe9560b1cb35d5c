about: Some units of a line are broken
language: en
policy: ../policies/home.yaml
orders:
- id: '2609'
  days_ago: 6
  shipping: 99
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: mug
    name: Ceramic mug
    variant: Teal
    price: 220
    quantity: 6
    tags: [regular]
  - id: jar
    name: Glass jar
    variant: 1 L
    price: 180
    quantity: 4
    tags: [regular]
  - id: pan
    name: Frying pan
    variant: 26 cm
    price: 1150
    tags: [regular]
- id: '2455'
  days_ago: 24
  shipping: 99
  parcel: delivered
  delivered_days_ago: 19
  promised_days_ago: 18
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
says: [opened box 2 mugs in peices. other 4 fine]
answers: {order: mugs order, claim: broken, items: 2 mugs}
expect:
  refunds:
  - order: '2609'
    claim: damaged
    items: {mug: 2}
    amount: 440
