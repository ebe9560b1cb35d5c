about: The number of units is corrected
language: en
policy: ../policies/home.yaml
orders:
- id: '30689'
  days_ago: 6
  shipping: 50
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - {id: diya, name: Brass diya, price: 475, quantity: 2}
  - {id: clock, name: Wall clock, price: 950, variant: Walnut}
- id: '30618'
  days_ago: 10
  shipping: 0
  parcel: delivered
  delivered_days_ago: 5
  promised_days_ago: 4
  items:
  - {id: jar, name: Glass jar, price: 240, variant: 1 L, quantity: 4}
  - {id: set, name: Dinner set, price: 2699, variant: 18 pieces}
  - {id: casserole, name: Casserole, price: 649, variant: Red}
says: ['1 brass diya is bent, refund pls']
answers:
  order: '30689'
  claim: bent
  items: [1 diya, both diyas]
  card: just saw 2nd one also bent. make it both diyas
expect:
  refunds:
  - order: '30689'
    claim: damaged
    amount: 950
    items: {diya: 2}
  person: false
