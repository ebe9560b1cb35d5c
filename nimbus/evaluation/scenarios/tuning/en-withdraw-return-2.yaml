about: A waiting return is withdrawn
language: en
policy: ../policies/clothes.yaml
orders:
- id: '5561'
  days_ago: 7
  shipping: 59
  parcel: delivered
  delivered_days_ago: 4
  promised_days_ago: 3
  earlier_refund:
    claim: unwanted
    items: {hoodie: 1}
  items:
  - id: hoodie
    name: Fleece hoodie
    variant: Grey / XL
    price: 1399
    tags: [regular]
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
- id: '5420'
  days_ago: 13
  shipping: 59
  parcel: delivered
  delivered_days_ago: 9
  promised_days_ago: 8
  items:
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
says: [i had put a return for hoodie. my brother wants it so drop that refund request]
answers: {order: '5561', claim: want to take back my refund request, items: hoodie}
expect:
  refunds: []
