about: Cancel an order named by date
language: en
policy: ../policies/clothes.yaml
orders:
- id: '8852'
  days_ago: 1
  shipping: 59
  parcel: undispatched
  promised_days_ago: -5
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
- id: '8810'
  days_ago: 4
  shipping: 59
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: jeans
    name: Slim jeans
    variant: Black / 32
    price: 1599
    tags: [regular]
- id: '8701'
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
says: [pls cancle the order i placed yday]
answers: {order: yesterdays, claim: ordered by mistake want to cancel, items: full order}
expect:
  refunds:
  - {order: '8852', claim: cancel, amount: 1757}
