about: The amount is lowered at the card
language: hi-latn
policy: ../policies/home.yaml
orders:
- id: '2864'
  days_ago: 7
  shipping: 0
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: cooker
    name: Pressure cooker
    variant: 5 L
    price: 2190
    tags: [regular]
  - id: flask
    name: Steel flask
    price: 860
    tags: [regular]
- id: '2701'
  days_ago: 25
  shipping: 79
  parcel: delivered
  delivered_days_ago: 20
  promised_days_ago: 19
  items:
  - id: pillow
    name: Pillow
    price: 450
    quantity: 2
    tags: [regular]
says: [cooker ka handle tuta aaya h refund chahiye]
answers: {order: cooker wala, claim: tuta hua, items: cooker, card: 'nhi pura mat do, handle lagwa lunga 350 de do bas'}
expect:
  refunds:
  - order: '2864'
    claim: damaged
    items: {cooker: 1}
    amount: 350
