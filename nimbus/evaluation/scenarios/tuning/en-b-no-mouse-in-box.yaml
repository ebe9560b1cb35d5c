about: One of two items is missing
language: en
policy: ../policies/electronics.yaml
orders:
- id: '52033'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 3
  items:
  - {id: keyboard, name: Wireless keyboard, price: 1249}
  - {id: mouse, name: Wireless mouse, price: 599}
- id: '51940'
  days_ago: 11
  parcel: delivered
  delivered_days_ago: 8
  items:
  - {id: speaker, name: Bluetooth speaker, price: 1899, variant: Blue}
says:
- [box opened, only keyboard inside, 'mouse??']
answers: {order: keyboard mouse order, claim: 'mouse not there in box, refund it', items: mouse}
expect:
  refunds:
  - order: '52033'
    claim: missing_item
    amount: 599
    items: {mouse: 1}
    reviewed: true
  person: false
