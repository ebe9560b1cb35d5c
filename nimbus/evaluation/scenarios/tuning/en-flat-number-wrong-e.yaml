about: An address change goes to staff
language: en
policy: ../policies/clothes.yaml
orders:
- id: '5309'
  days_ago: 1
  shipping: 79
  parcel: undispatched
  promised_days_ago: -5
  items:
  - {id: jeans, name: Slim fit jeans, price: 1399, variant: Black / 32}
  - {id: belt, name: Leather belt, price: 499, variant: Tan}
- id: '5246'
  days_ago: 5
  shipping: 99
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - {id: saree, name: Banarasi saree, price: 3850, variant: Maroon}
  - {id: petticoat, name: Satin petticoat, price: 350, variant: Maroon}
says: ['by mistake put flat no 302 in jeans order, it is 203. pls update']
answers: {order: '5309', claim: address correction}
expect: {person: true}
