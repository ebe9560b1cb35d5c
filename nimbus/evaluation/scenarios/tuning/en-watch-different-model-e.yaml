about: A wrong model is reviewed
language: en
policy: ../policies/electronics.yaml
orders:
- id: '88433'
  days_ago: 5
  shipping: 0
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - {id: watch, name: Smartwatch, price: 3299, variant: Rose gold}
  - {id: strap, name: Watch strap, price: 399, variant: Grey}
- id: '88190'
  days_ago: 13
  shipping: 0
  parcel: delivered
  delivered_days_ago: 10
  promised_days_ago: 9
  items:
  - {id: trimmer, name: Beard trimmer, price: 1349}
  - {id: cells, name: AA batteries, price: 160}
says: ['Some other company watch is delivered, not what I booked. Please do the needful and refund']
answers: {order: which came yesterday, claim: wrong product, items: 'watch, strap is correct'}
expect:
  refunds:
  - order: '88433'
    claim: wrong_item
    amount: 3299
    items: {watch: 1}
    reviewed: true
  person: false
