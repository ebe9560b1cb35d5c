about: Status of a refund that waits for a reviewer
language: en
policy: ../policies/electronics.yaml
orders:
- id: '90347'
  days_ago: 7
  shipping: 0
  parcel: delivered
  delivered_days_ago: 4
  promised_days_ago: 3
  earlier_refund:
    claim: damaged
    items: {watch: 1}
  items:
  - id: watch
    name: Smart watch
    variant: Rose gold
    price: 3299
    tags: [regular]
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
- id: '90112'
  days_ago: 20
  shipping: 49
  parcel: delivered
  delivered_days_ago: 16
  promised_days_ago: 15
  items:
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
says: ['any update on my watch refund??']
answers: {order: '90347', claim: 'already raised, want status', items: watch}
expect:
  refunds:
  - order: '90347'
    claim: damaged
    items: {watch: 1}
    amount: 3299
    reviewed: true
  mentions: ['₹3,299']
