about: A complaint that fits no rule goes to staff
language: en
policy: ../policies/home.yaml
orders:
- id: '3526'
  days_ago: 9
  shipping: 0
  parcel: delivered
  delivered_days_ago: 5
  promised_days_ago: 4
  items:
  - id: cooker
    name: Pressure cooker
    variant: 5 L
    price: 2190
    tags: [regular]
  - id: pan
    name: Frying pan
    variant: 26 cm
    price: 1150
    tags: [regular]
- id: '3377'
  days_ago: 27
  shipping: 79
  parcel: delivered
  delivered_days_ago: 22
  promised_days_ago: 21
  items:
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
says: [my coupon FEST200 didnt get applied on cooker order. pls refund that 200]
answers: {order: '3526', claim: 'coupon discount not given, items are fine', items: cooker, amount: '200'}
expect:
  refunds: []
  person: true
