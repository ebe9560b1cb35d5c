about: A question on the warranty
language: en
policy: ../policies/electronics.yaml
orders:
- id: '68804'
  days_ago: 13
  parcel: delivered
  delivered_days_ago: 10
  items:
  - {id: earbuds, name: Wireless earbuds, price: 2299, variant: Black}
  - {id: cover, name: Phone cover, price: 349, variant: Clear}
- id: '68911'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 3
  items:
  - {id: router, name: WiFi router, price: 2149}
says: [how long is warrenty on ur products]
expect:
  mentions: [one year]
  person: false
