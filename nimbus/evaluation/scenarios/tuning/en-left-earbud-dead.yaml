about: A faulty item is reviewed
language: en
policy: ../policies/electronics.yaml
orders:
- id: '20418'
  days_ago: 6
  shipping: 0
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: earbuds
    name: Wireless earbuds
    variant: Black
    price: 1999
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
- id: '20177'
  days_ago: 28
  shipping: 49
  parcel: delivered
  delivered_days_ago: 24
  promised_days_ago: 23
  items:
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
says:
- [left earbud no sound, tried reset also, refund]
answers: {order: earbuds order, claim: not working, items: earbuds}
expect:
  refunds:
  - order: '20418'
    claim: damaged
    items: {earbuds: 1}
    amount: 1999
    reviewed: true
