about: Cancels an undispatched order without the word cancel
language: hi-latn
policy: ../policies/home.yaml
orders:
- id: '7340'
  days_ago: 1
  parcel: undispatched
  promised_days_ago: -5
  shipping: 60
  items:
  - id: curtain
    name: Blackout curtain
    price: 699
    variant: Grey
    quantity: 2
  - id: rod
    name: Curtain rod
    price: 450
- id: '7312'
  days_ago: 3
  parcel: in_transit
  promised_days_ago: -3
  items:
  - id: lamp
    name: Table lamp
    price: 1250
says:
- - kal curtain or rod ka order dala tha galti se
  - mat bhejna, pura rok do or paisa wapis
answers:
  order: '7340'
  claim: order cancel krna h
  items: pura order
expect:
  refunds:
  - order: '7340'
    claim: cancel
    amount: 1908
  person: false
