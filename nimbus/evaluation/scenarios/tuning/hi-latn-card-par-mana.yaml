about: The customer refuses the card
language: hi-latn
policy: ../policies/clothes.yaml
orders:
- id: '6347'
  days_ago: 10
  shipping: 79
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 5
  items:
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
- id: '6190'
  days_ago: 28
  shipping: 79
  parcel: delivered
  delivered_days_ago: 24
  promised_days_ago: 23
  items:
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
says: ['6347 teen din deri se mila, kuch refund milega mujhe']
answers: {order: '6347', claim: late aaya tha, items: pura order, card: 'bas 79? rehne do nhi chahiye', offer: nhi}
expect:
  refunds: []
