about: Innerwear cannot be returned
language: en
policy: ../policies/clothes.yaml
orders:
- id: '6045'
  days_ago: 5
  shipping: 49
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: vest
    name: Cotton vest
    variant: White / 90
    price: 199
    quantity: 2
    tags: [innerwear]
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
- id: '6099'
  days_ago: 2
  shipping: 49
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
says: ['dont need the vests anymore, take back n refund']
answers: {order: '6045', claim: changed my mind, items: both vests, offer: no leave it}
expect:
  refunds: []
  declined: true
  person: either
