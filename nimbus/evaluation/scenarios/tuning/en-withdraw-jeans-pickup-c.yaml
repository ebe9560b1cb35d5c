about: Withdrawing a return that is awaited
language: en
policy: ../policies/clothes.yaml
orders:
- id: '4785'
  days_ago: 7
  parcel: delivered
  delivered_days_ago: 3
  earlier_refund:
    claim: unwanted
    items: {jeans: 1}
  items:
  - {id: jeans, name: Slim fit jeans, variant: Indigo / 32, price: 1399}
  - {id: belt, name: Leather belt, variant: Tan, price: 549}
- id: '4806'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - {id: polo, name: Polo T-shirt, variant: Olive / L, price: 649}
says: [i had raised return for jeans. now got it altered from tailor so pls take back that request]
answers: {order: jeans one, claim: 'dont want the refund now, withdraw it', items: jeans}
expect:
  refunds: []
  person: false
