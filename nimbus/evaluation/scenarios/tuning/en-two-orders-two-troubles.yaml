about: Two claims on two orders in one message
language: en
policy: ../policies/home.yaml
orders:
- id: '5127'
  days_ago: 6
  shipping: 79
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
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
- id: '5190'
  days_ago: 1
  shipping: 99
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: cooker
    name: Pressure cooker
    variant: 5 L
    price: 2190
    tags: [regular]
  - id: jar
    name: Glass jar
    variant: 1 L
    price: 180
    quantity: 4
    tags: [regular]
- id: '4988'
  days_ago: 26
  shipping: 0
  parcel: delivered
  delivered_days_ago: 21
  promised_days_ago: 20
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
says: [clock in 5127 came with cracked glass refund that. also cancel 5190]
answers:
  order: ['5127', '5190']
  claim: [clock is cracked, cancel 5190]
  items: [the clock, everything in 5190]
expect:
  refunds:
  - order: '5127'
    claim: damaged
    items: {clock: 1}
    amount: 780
  - {order: '5190', claim: cancel, amount: 3009}
