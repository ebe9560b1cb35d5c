about: Returning one unit of three
language: en
policy: ../policies/home.yaml
orders:
- id: '47841'
  days_ago: 16
  parcel: delivered
  delivered_days_ago: 11
  items:
  - {id: curtain, name: Door curtain, variant: Beige, price: 689, quantity: 3}
  - {id: clock, name: Wall clock, variant: Walnut, price: 949}
- id: '47902'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  items:
  - {id: tawa, name: Dosa tawa, price: 849}
  - {id: idli, name: Idli stand, price: 449}
says: [took 3 curtains but need only 2. can i send one back n get the money]
answers: {order: curtains order, claim: 'extra, not needed', items: 1 curtain}
expect:
  refunds:
  - order: '47841'
    claim: unwanted
    items: {curtain: 1}
    amount: 689
  person: false
