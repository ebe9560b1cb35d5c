about: An exchange goes to a person
language: en
policy: ../policies/clothes.yaml
orders:
- id: '2274'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 1
  items:
  - {id: track, name: Track pants, variant: Grey / L, price: 799}
  - {id: polo, name: Polo T-shirt, variant: Olive / L, price: 649}
- id: '2251'
  days_ago: 9
  parcel: delivered
  delivered_days_ago: 4
  items:
  - {id: frock, name: Girls party frock, variant: Peach / 5Y, price: 899}
says: [track pant L is small can u send XL insted]
answers: {order: '2274', claim: size exchange, items: track pant}
expect:
  refunds: []
  person: true
