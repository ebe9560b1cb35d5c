about: An address change goes to staff
language: en
policy: ../policies/home.yaml
orders:
- id: '7418'
  days_ago: 1
  shipping: 0
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: mixer
    name: Mixer grinder
    variant: 750 W
    price: 5490
    tags: [regular]
- id: '7260'
  days_ago: 16
  shipping: 79
  parcel: delivered
  delivered_days_ago: 12
  promised_days_ago: 11
  items:
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
  - id: flask
    name: Steel flask
    price: 860
    tags: [regular]
says: [mixer order is going to my old flat by mistake. send to B-704 Lakeview Residency Wakad instead]
answers: {order: '7418', claim: change address}
expect:
  refunds: []
  person: true
