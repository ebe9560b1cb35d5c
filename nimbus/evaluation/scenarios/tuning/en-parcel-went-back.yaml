about: Asks after a parcel that went back, then for the money
language: en
policy: ../policies/home.yaml
orders:
- id: '4665'
  days_ago: 14
  shipping: 99
  parcel: returned
  promised_days_ago: 9
  items:
  - id: curtain
    name: Door curtain
    variant: Beige
    price: 620
    quantity: 4
    tags: [regular]
  - id: pillow
    name: Pillow
    price: 450
    quantity: 2
    tags: [regular]
- id: '4702'
  days_ago: 9
  shipping: 79
  parcel: delivered
  delivered_days_ago: 5
  promised_days_ago: 4
  items:
  - id: flask
    name: Steel flask
    price: 860
    tags: [regular]
says: [whats happening with 4665, i never got it so just refund]
answers: {order: '4665', claim: not received, items: all}
expect:
  refunds:
  - {order: '4665', claim: not_received, amount: 3479}
