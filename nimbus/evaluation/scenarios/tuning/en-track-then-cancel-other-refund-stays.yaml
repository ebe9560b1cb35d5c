about: Cancelling the tracked order leaves another refund alone
language: en
policy: ../policies/electronics.yaml
orders:
- id: '11894'
  days_ago: 1
  shipping: 49
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: keyboard
    name: Keyboard
    price: 1349
    tags: [regular]
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
- id: '11750'
  days_ago: 7
  shipping: 0
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  earlier_refund:
    claim: damaged
    items: {speaker: 1}
  items:
  - id: speaker
    name: Bluetooth speaker
    variant: Blue
    price: 2499
    tags: [regular]
says: [has 11894 shipped, 'not yet? then cancel that order']
answers: {order: '11894', claim: cancel the order, items: both things}
expect:
  refunds:
  - order: '11750'
    claim: damaged
    items: {speaker: 1}
    amount: 2499
    reviewed: true
  - {order: '11894', claim: cancel, amount: 2047}
