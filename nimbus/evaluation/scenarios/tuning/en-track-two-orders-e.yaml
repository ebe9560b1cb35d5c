about: Tracking for two orders at once
language: en
policy: ../policies/home.yaml
orders:
- id: '30733'
  days_ago: 4
  shipping: 70
  parcel: in_transit
  promised_days_ago: -3
  items:
  - {id: curtain, name: Blackout curtain, price: 849, variant: Grey, quantity: 2}
  - {id: rod, name: Curtain rod, price: 599}
- id: '30765'
  days_ago: 3
  shipping: 120
  parcel: in_transit
  promised_days_ago: -6
  items:
  - {id: rack, name: Shoe rack, price: 2299}
  - {id: mat, name: Door mat, price: 279}
- id: '30671'
  days_ago: 7
  shipping: 80
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - {id: cooker, name: Pressure cooker, price: 1850, variant: 5 L}
  - {id: tawa, name: Dosa tawa, price: 799}
  - {id: tumbler, name: Steel tumbler, price: 90, quantity: 6}
says: [curtains and shoe rack both where they have reached]
answers:
  order: ['30733', '30765']
  claim: tracking only
expect:
  mentions: [TRK30733, TRK30765]
  person: false
