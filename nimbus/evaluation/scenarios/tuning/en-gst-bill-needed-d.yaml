about: Something else goes to a person
language: en
policy: ../policies/electronics.yaml
orders:
- id: '83142'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  items:
  - id: ups
    name: Mini UPS
    price: 1899
  - id: surge
    name: Surge protector
    price: 649
- id: '83199'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -3
  items:
  - id: tripod
    name: Phone tripod
    price: 899
  - id: ring
    name: Ring light
    price: 1149
says:
- invoice for 83142 is without my company GST number. need revised bill, pls do the needful
answers:
  order: '83142'
  claim: other issue, gst invoice correction
  items: full order
expect:
  refunds: []
  person: true
