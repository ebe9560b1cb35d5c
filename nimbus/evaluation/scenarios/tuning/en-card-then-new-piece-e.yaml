about: The customer prefers a replacement at the card
language: en
policy: ../policies/home.yaml
orders:
- id: '30671'
  days_ago: 7
  shipping: 80
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - {id: cooker, name: Pressure cooker, price: 1850, variant: 5 L}
  - {id: tawa, name: Dosa tawa, price: 799}
  - {id: tumbler, name: Steel tumbler, price: 90, quantity: 6}
- id: '30544'
  days_ago: 18
  shipping: 60
  parcel: delivered
  delivered_days_ago: 13
  promised_days_ago: 12
  items:
  - {id: blue, name: Double bedsheet, price: 1099, variant: Blue}
  - {id: mustard, name: Double bedsheet, price: 1199, variant: Mustard}
  - id: cushion
    name: Cushion cover
    price: 149
    quantity: 2
    tags: [clearance]
says: [tawa came with coating peeled off]
answers: {order: '30671', claim: damaged, items: tawa, card: no no not refund. send me another tawa}
expect: {person: true}
