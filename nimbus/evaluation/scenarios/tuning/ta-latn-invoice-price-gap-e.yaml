about: A price complaint is another kind of claim, for a person
language: ta
policy: ../policies/home.yaml
orders:
- id: '6502'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 2
  items:
  - {id: chair, name: Folding chair, price: 1899}
  - {id: pad, name: Seat pad, price: 349}
- id: '6466'
  days_ago: 17
  parcel: delivered
  delivered_days_ago: 12
  items:
  - {id: jug, name: Water jug, price: 399}
says: ['chair vangum bodhu 200 off coupon potten aana apply aagala, andha 200 thirupi kudunga']
answers: {order: chair order, claim: 'coupon discount varala, porul nalla dhan iruku', items: chair, amount: '200'}
expect:
  refunds: []
  person: true
