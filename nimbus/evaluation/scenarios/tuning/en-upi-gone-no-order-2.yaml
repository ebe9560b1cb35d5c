about: Money left the bank with no order
language: en
policy: ../policies/electronics.yaml
orders:
- id: '70236'
  days_ago: 19
  shipping: 49
  parcel: delivered
  delivered_days_ago: 15
  promised_days_ago: 14
  items:
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
- id: '70102'
  days_ago: 40
  shipping: 0
  parcel: delivered
  delivered_days_ago: 35
  promised_days_ago: 34
  items:
  - id: earbuds
    name: Wireless earbuds
    variant: Black
    price: 1999
    tags: [regular]
says:
- [did gpay 3299 just now for a watch, page got stuck, money went but no order showing]
answers: {order: 'its not in the list, no order got created', claim: payment done order not placed}
expect:
  refunds: []
  person: true
