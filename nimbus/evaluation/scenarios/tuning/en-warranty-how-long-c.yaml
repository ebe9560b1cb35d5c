about: A question on warranty
language: en
policy: ../policies/electronics.yaml
orders:
- id: '83845'
  days_ago: 9
  parcel: delivered
  delivered_days_ago: 5
  items:
  - {id: watch, name: Smart watch, variant: Rose gold, price: 3299}
  - {id: strap, name: Nylon strap, price: 399}
- id: '83899'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - {id: case, name: Silicone case, price: 249}
says: [how much warranty is there on ur products]
answers: {claim: 'no problem as such, only asking abt warranty'}
expect:
  refunds: []
  person: false
  mentions: [one year]
