about: Corrects the order at the card
language: en
policy: ../policies/home.yaml
orders:
- id: '9982'
  days_ago: 1
  shipping: 40
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: mop
    name: Spin mop
    price: 999
- id: '9989'
  days_ago: 1
  shipping: 90
  parcel: undispatched
  promised_days_ago: -6
  items:
  - id: rack
    name: Shoe rack
    price: 1799
- id: '9900'
  days_ago: 15
  shipping: 40
  parcel: delivered
  delivered_days_ago: 9
  items:
  - id: mat
    name: Coir doormat
    price: 349
  - id: hook
    name: Wall hooks
    price: 99
    quantity: 4
says:
- cancel 9982
answers:
  order:
  - '9982'
  - '9989'
  claim: cancel
  items: full order
  card: wait wrong order, mop i need. shoe rack one is to be cancelled
expect:
  refunds:
  - order: '9989'
    claim: cancel
    amount: 1889
