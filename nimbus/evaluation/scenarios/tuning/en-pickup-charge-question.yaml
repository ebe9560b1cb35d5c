about: A policy question with no claim
language: en
policy: ../policies/clothes.yaml
orders:
- id: '2754'
  days_ago: 5
  shipping: 59
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: jacket
    name: Denim jacket
    variant: Blue / L
    price: 1899
    tags: [regular]
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
says: ['just asking, is there any charge for return pickup?']
answers: {claim: nothing wrong only asking abt return charges, offer: no thanks}
expect:
  refunds: []
  mentions: [₹50]
