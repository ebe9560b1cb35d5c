about: A lost parcel above the review threshold
language: en
policy: ../policies/electronics.yaml
orders:
- id: '52284'
  days_ago: 12
  shipping: 199
  parcel: lost
  promised_days_ago: 7
  items:
  - id: monitor
    name: LED monitor
    variant: 24 inch
    price: 8999
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
- id: '52301'
  days_ago: 9
  shipping: 0
  parcel: delivered
  delivered_days_ago: 5
  promised_days_ago: 4
  items:
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
says: [12 days no monitor. courier ppl saying they cant trace it. refund full amt]
answers: {order: monitor order, claim: never received, items: nothing came}
expect:
  refunds:
  - {order: '52284', claim: not_received, amount: 9696, reviewed: true}
