about: A range is asked about
language: en
policy: ../policies/home.yaml
orders:
- id: '4932'
  days_ago: 5
  shipping: 79
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: pan
    name: Frying pan
    variant: 26 cm
    price: 1150
    tags: [regular]
  - id: flask
    name: Steel flask
    price: 860
    tags: [regular]
- id: '4820'
  days_ago: 18
  shipping: 79
  parcel: delivered
  delivered_days_ago: 14
  promised_days_ago: 13
  items:
  - id: pillow
    name: Pillow
    price: 450
    quantity: 2
    tags: [regular]
says: [pan came scratched. give some 200-300 back]
answers: {order: '4932', claim: 'scratched, damaged', items: pan, amount: '300'}
expect:
  refunds:
  - order: '4932'
    claim: damaged
    items: {pan: 1}
    amount: 300
