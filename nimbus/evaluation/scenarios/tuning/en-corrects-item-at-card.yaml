about: The item is corrected at the card
language: en
policy: ../policies/clothes.yaml
orders:
- id: '4873'
  days_ago: 5
  shipping: 59
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
  - id: jeans
    name: Slim jeans
    variant: Black / 32
    price: 1599
    tags: [regular]
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
- id: '4711'
  days_ago: 20
  shipping: 59
  parcel: delivered
  delivered_days_ago: 16
  promised_days_ago: 15
  items:
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
says: [4873 u sent a different shirt than what i ordered]
answers: {order: '4873', claim: wrong product sent, items: the jeans, card: 'oops not shirt, its the jeans thats wrong. shirt is correct'}
expect:
  refunds:
  - order: '4873'
    claim: wrong_item
    items: {jeans: 1}
    amount: 1599
