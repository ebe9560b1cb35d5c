about: One unit of three is missing
language: en
policy: ../policies/clothes.yaml
orders:
- id: '6618'
  days_ago: 4
  shipping: 49
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - id: leggings
    name: Leggings
    variant: Navy / M
    price: 329
    quantity: 3
    tags: [regular]
  - id: kurti
    name: Rayon kurti
    variant: Mustard / L
    price: 849
    tags: [regular]
- id: '6650'
  days_ago: 0
  shipping: 49
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: dupatta
    name: Chiffon dupatta
    variant: Pink
    price: 399
    tags: [regular]
says: [paid for 3 leggings packet had only 2]
answers: {order: '6618', claim: one is missing, items: 1 legging}
expect:
  refunds:
  - order: '6618'
    claim: missing_item
    items: {leggings: 1}
    amount: 329
