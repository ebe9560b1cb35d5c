about: An item named by its price
language: en
policy: ../policies/home.yaml
orders:
- id: '2637'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  items:
  - {id: kadai, name: Cast iron kadai, price: 1350}
  - {id: tawa, name: Dosa tawa, price: 890}
  - {id: doormat, name: Coir doormat, price: 380}
- id: '2580'
  days_ago: 11
  parcel: delivered
  delivered_days_ago: 7
  items:
  - {id: bedsheet, name: Double bedsheet, price: 1190, variant: Indigo}
says: [in 2637 the 890 rs item was not in the parcel]
answers: {order: '2637', claim: 'missing, refund it', items: 890 one}
expect:
  refunds:
  - order: '2637'
    claim: missing_item
    amount: 890
    items: {tawa: 1}
  person: false
