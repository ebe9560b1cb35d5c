about: Tracking for two orders
language: en
policy: ../policies/electronics.yaml
orders:
- id: '78290'
  days_ago: 4
  parcel: in_transit
  promised_days_ago: -2
  items:
  - {id: keyboard, name: Wireless keyboard, price: 1249}
  - {id: mouse, name: Optical mouse, price: 549}
- id: '78315'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - {id: powerbank, name: Power bank, variant: 20000 mAh, price: 1499}
  - {id: cable, name: Type-C cable, price: 299, quantity: 2}
- id: '78201'
  days_ago: 12
  parcel: delivered
  delivered_days_ago: 7
  items:
  - {id: case, name: Silicone case, price: 249}
says: [78290 n 78315 where r they now]
answers:
  order: ['78290', '78315']
  claim: just tracking
expect:
  refunds: []
  person: false
  mentions: [TRK78290, TRK78315]
