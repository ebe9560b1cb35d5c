about: One faulty item, told in a burst
language: en
policy: ../policies/clothes.yaml
orders:
- id: '3117'
  days_ago: 6
  shipping: 69
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: jeans
    name: Slim jeans
    variant: Black / 32
    price: 1599
    tags: [regular]
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
- id: '3164'
  days_ago: 2
  shipping: 69
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: hoodie
    name: Fleece hoodie
    variant: Grey / XL
    price: 1399
    tags: [regular]
says:
- [hello, got my jeans day before, zip is broken, cant wear it pls refund]
answers: {order: the one with jeans, claim: zip broken, items: jeans only belt is ok}
expect:
  refunds:
  - order: '3117'
    claim: damaged
    items: {jeans: 1}
    amount: 1599
