about: Two broken items in one message
language: en
policy: ../policies/home.yaml
orders:
- id: '2391'
  days_ago: 5
  shipping: 0
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - id: jar
    name: Glass jar
    variant: 1 L
    price: 180
    quantity: 4
    tags: [regular]
  - id: clock
    name: Wall clock
    price: 780
    tags: [regular]
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
  - id: flask
    name: Steel flask
    price: 860
    tags: [regular]
- id: '2430'
  days_ago: 2
  shipping: 79
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
says:
- [horrible packing, clock smashed, and 3 of the jars broken too]
answers: {order: '2391', claim: broken, items: clock and 3 jars}
expect:
  refunds:
  - order: '2391'
    claim: damaged
    items: {clock: 1, jar: 3}
    amount: 1320
