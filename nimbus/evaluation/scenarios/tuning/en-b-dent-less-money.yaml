about: The customer asks for less than is due
language: en
policy: ../policies/home.yaml
orders:
- id: '4972'
  days_ago: 7
  parcel: delivered
  delivered_days_ago: 3
  items:
  - {id: cooker, name: Pressure cooker, price: 2150, variant: 5 L}
  - {id: tawa, name: Dosa tawa, price: 890}
- id: '4860'
  days_ago: 22
  parcel: delivered
  delivered_days_ago: 17
  items:
  - {id: curtain, name: Door curtain, price: 640, variant: Beige, quantity: 2}
says: ['cooker came with dent on side, refund']
answers: {order: '4972', claim: dented, items: cooker, amount: '400', card: full not needed its usable. make it 400 rs}
expect:
  refunds:
  - order: '4972'
    claim: damaged
    amount: 400
    items: {cooker: 1}
  person: false
