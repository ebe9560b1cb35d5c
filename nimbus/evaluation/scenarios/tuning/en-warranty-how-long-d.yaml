about: Policy question on warranty
language: en
policy: ../policies/electronics.yaml
orders:
- id: '82920'
  days_ago: 9
  parcel: delivered
  delivered_days_ago: 5
  items:
  - id: hub
    name: USB hub
    price: 699
  - id: pad
    name: Mouse pad
    price: 249
    variant: Black
- id: '82977'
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
- how much warranty u give on products
answers:
  claim: nothing wrong, general query
  offer: no need
expect:
  refunds: []
  mentions:
  - one year
