about: Items named by exception, with one pickup fee
language: en
policy: ../policies/clothes.yaml
orders:
- id: '2286'
  days_ago: 6
  shipping: 79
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
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
- id: '2140'
  days_ago: 25
  shipping: 79
  parcel: delivered
  delivered_days_ago: 20
  promised_days_ago: 19
  items:
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
says:
- [order 2286, returning everything except belt. didnt like the fit]
answers: {order: '2286', claim: dont like them, items: all except belt}
expect:
  refunds:
  - order: '2286'
    claim: unwanted
    items: {shirt: 1, jeans: 1}
    amount: 2698
