about: An unpaid cash order is stopped with no refund
language: en
policy: ../policies/clothes.yaml
orders:
- id: '9126'
  days_ago: 0
  shipping: 49
  parcel: undispatched
  promised_days_ago: -5
  payment: unpaid
  items:
  - id: frock
    name: Kids frock
    variant: Yellow / 4Y
    price: 699
    tags: [regular]
  - id: leggings
    name: Leggings
    variant: Navy / M
    price: 329
    quantity: 3
    tags: [regular]
- id: '9011'
  days_ago: 9
  shipping: 49
  parcel: delivered
  delivered_days_ago: 5
  promised_days_ago: 4
  items:
  - id: kurti
    name: Rayon kurti
    variant: Mustard / L
    price: 849
    tags: [regular]
says:
- [dont send 9126, cod order, not needed now]
answers: {order: '9126', claim: cancel, items: all of it}
expect:
  refunds: []
  cancelling: ['9126']
