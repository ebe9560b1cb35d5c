about: A change of mind is declined
language: en
policy: ../policies/electronics.yaml
orders:
- id: '27716'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 2
  items:
  - {id: watch, name: Smart watch, price: 3499, variant: Rose gold}
  - {id: cover, name: Phone cover, price: 349, variant: Clear}
- id: '27790'
  days_ago: 1
  parcel: undispatched
  promised_days_ago: -5
  items:
  - {id: cable, name: USB-C cable, price: 249}
says: [same watch getting cheaper in local shop so want to return. seal not opened]
answers: {order: '27716', claim: 'no problem in it, dont need now', items: watch}
expect: {declined: true, person: either}
