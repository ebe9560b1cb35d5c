about: A return for fit, less the pickup fee
language: en
policy: ../policies/clothes.yaml
orders:
- id: '9134'
  days_ago: 7
  parcel: delivered
  delivered_days_ago: 3
  shipping: 79
  items:
  - {id: jeans, name: Slim fit jeans, price: 1399, variant: Black / 32}
  - {id: belt, name: Leather belt, price: 549, variant: Tan}
- id: '9188'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - {id: shirt, name: Linen shirt, price: 1149, variant: White / 40}
says: [jeans too tight on thigh. no exchange needed just take back n refund]
answers: {order: jeans n belt, claim: 'not fitting me, returning', items: jeans. belt im keeping}
expect:
  refunds:
  - order: '9134'
    claim: unwanted
    amount: 1349
    items: {jeans: 1}
  person: false
