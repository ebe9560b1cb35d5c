about: An exchange goes to staff
language: en
policy: ../policies/clothes.yaml
orders:
- id: '3390'
  days_ago: 5
  shipping: 69
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
- id: '3275'
  days_ago: 12
  shipping: 69
  parcel: delivered
  delivered_days_ago: 8
  promised_days_ago: 7
  items:
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
says:
- [shirt is tight at shoulders, can u send 42 instead of 40]
answers: {order: '3390', claim: 'size exchange, not refund', items: shirt}
expect:
  refunds: []
  person: true
