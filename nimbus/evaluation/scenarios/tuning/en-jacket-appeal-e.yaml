about: An appeal after a refusal
language: en
policy: ../policies/clothes.yaml
orders:
- id: '5094'
  days_ago: 13
  shipping: 69
  parcel: delivered
  delivered_days_ago: 10
  promised_days_ago: 9
  items:
  - {id: jacket, name: Nehru jacket, price: 1799, variant: Beige / 40}
  - {id: pyjama, name: Churidar pyjama, price: 549, variant: Cream}
- id: '5271'
  days_ago: 4
  shipping: 49
  parcel: in_transit
  promised_days_ago: -2
  items:
  - {id: frock, name: Party frock, price: 899, variant: Yellow / 5-6Y}
  - {id: band, name: Hair band, price: 120, quantity: 2}
says: ['nehru jacket return, not liking it', i was admitted in hospital thats why delay. pls ask ur senior to reconsider]
answers: {order: '5094', claim: dont like it, items: jacket}
expect: {declined: true, person: true}
