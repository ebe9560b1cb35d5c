about: Of two returns, only the one not on clearance is paid
language: en
policy: ../policies/home.yaml
orders:
- id: '8553'
  days_ago: 15
  shipping: 0
  parcel: delivered
  delivered_days_ago: 10
  promised_days_ago: 9
  items:
  - id: rug
    name: Jute rug
    price: 1450
    tags: [clearance]
  - id: lamp
    name: Table lamp
    variant: Brass
    price: 1680
    tags: [regular]
  - id: clock
    name: Wall clock
    price: 780
    tags: [regular]
- id: '8390'
  days_ago: 45
  shipping: 79
  parcel: delivered
  delivered_days_ago: 40
  promised_days_ago: 39
  items:
  - id: pan
    name: Frying pan
    variant: 26 cm
    price: 1150
    tags: [regular]
says: ['rug and lamp dont match my room, want to send both back']
answers: {order: '8553', claim: no defect just dont want, items: rug and lamp}
expect:
  refunds:
  - order: '8553'
    claim: unwanted
    items: {lamp: 1}
    amount: 1680
  person: either
