about: The number of units is corrected
language: en
policy: ../policies/home.yaml
orders:
- id: '60153'
  days_ago: 4
  parcel: delivered
  delivered_days_ago: 1
  items:
  - {id: jar, name: Glass pickle jar, price: 229, quantity: 6}
  - {id: tawa, name: Dosa tawa, price: 849}
- id: '60199'
  days_ago: 0
  parcel: undispatched
  promised_days_ago: -5
  items:
  - {id: bedsheet, name: Double bedsheet, variant: Teal, price: 1099}
says: [1 pickle jar is broken pls refund]
answers:
  order: '60153'
  claim: broken
  items: [1 jar, 2 jars]
  card: wait one more is cracked. total 2 jars
expect:
  refunds:
  - order: '60153'
    claim: damaged
    items: {jar: 2}
    amount: 458
  person: false
