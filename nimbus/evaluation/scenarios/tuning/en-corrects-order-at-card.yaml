about: The order is corrected at the card
language: en
policy: ../policies/home.yaml
orders:
- id: '1247'
  days_ago: 2
  shipping: 79
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
  - id: pillow
    name: Pillow
    price: 450
    quantity: 2
    tags: [regular]
- id: '1274'
  days_ago: 1
  shipping: 79
  parcel: undispatched
  promised_days_ago: -5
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
says: [cancel 1247]
answers: {order: '1274', claim: cancel, items: entire order, card: 'wait wait typed wrong no. i meant 1274, the pan one'}
expect:
  refunds:
  - {order: '1274', claim: cancel, amount: 2089}
