about: A late claim that the records contradict
language: en
policy: ../policies/home.yaml
orders:
- id: '9682'
  days_ago: 8
  shipping: 79
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 1
  items:
  - id: curtain
    name: Door curtain
    variant: Beige
    price: 620
    quantity: 4
    tags: [regular]
- id: '9510'
  days_ago: 40
  shipping: 79
  parcel: delivered
  delivered_days_ago: 35
  promised_days_ago: 34
  items:
  - id: jar
    name: Glass jar
    variant: 1 L
    price: 180
    quantity: 4
    tags: [regular]
says: ['curtains took 5 days, thats late. i want the 100 rs late refund']
answers: {order: curtains, claim: late, items: all, offer: no its ok}
expect:
  refunds: []
  declined: true
  person: either
