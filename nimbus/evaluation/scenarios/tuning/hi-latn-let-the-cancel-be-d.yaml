about: Says no to a cancellation card
language: hi-latn
policy: ../policies/electronics.yaml
orders:
- id: '7905'
  days_ago: 1
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: speaker
    name: Bluetooth speaker
    price: 1799
- id: '7833'
  days_ago: 10
  parcel: delivered
  delivered_days_ago: 6
  items:
  - id: hdmi
    name: HDMI cable
    price: 349
says:
- speaker ka order cancel krna tha
answers:
  order: '7905'
  claim: cancel
  items: speaker
  card:
  - nhi nhi chhodo, aane do speaker. kuch mat karo
  offer:
  - nhi kuch mat karo
expect:
  refunds: []
