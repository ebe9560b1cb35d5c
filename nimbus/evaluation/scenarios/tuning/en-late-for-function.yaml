about: A late order gets only its shipping back
language: en
policy: ../policies/clothes.yaml
orders:
- id: '4419'
  days_ago: 11
  shipping: 89
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 5
  items:
  - id: kurti
    name: Rayon kurti
    variant: Mustard / L
    price: 849
    tags: [regular]
  - id: dupatta
    name: Chiffon dupatta
    variant: Pink
    price: 399
    tags: [regular]
- id: '4302'
  days_ago: 30
  shipping: 89
  parcel: delivered
  delivered_days_ago: 25
  promised_days_ago: 24
  items:
  - id: frock
    name: Kids frock
    variant: Yellow / 4Y
    price: 699
    tags: [regular]
says: [kurti came 4 days after the date u promised. keeping it but i shud get something back for the delay]
answers: {order: the kurti dupatta order, claim: late delivery, items: whole parcel}
expect:
  refunds:
  - {order: '4419', claim: late, amount: 89}
