about: The customer backs out at the card
language: en
policy: ../policies/clothes.yaml
orders:
- id: '7045'
  days_ago: 6
  shipping: 0
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: jacket
    name: Denim jacket
    variant: Blue / L
    price: 1899
    tags: [regular]
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
- id: '6980'
  days_ago: 13
  shipping: 49
  parcel: delivered
  delivered_days_ago: 9
  promised_days_ago: 8
  items:
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
says: ['return denim jacket, dont like the look']
answers: {order: '7045', claim: dont like it, items: jacket, card: '50 rs cut?? nah forget it ill keep the jacket', offer: 'no'}
expect:
  refunds: []
