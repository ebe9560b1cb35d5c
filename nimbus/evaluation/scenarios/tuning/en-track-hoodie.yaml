about: Tracking for an order named by its item
language: en
policy: ../policies/clothes.yaml
orders:
- id: '1573'
  days_ago: 3
  shipping: 59
  parcel: in_transit
  promised_days_ago: -2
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
- id: '1498'
  days_ago: 10
  shipping: 59
  parcel: delivered
  delivered_days_ago: 6
  promised_days_ago: 5
  items:
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
says: ['hoodie coming when? no msg since 2 days']
answers: {order: hoodie one, claim: just want to know where it reached, items: hoodie}
expect:
  refunds: []
  mentions: [TRK1573]
