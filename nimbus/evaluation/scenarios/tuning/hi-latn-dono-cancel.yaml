about: Two orders are cancelled at once
language: hi-latn
policy: ../policies/clothes.yaml
orders:
- id: '8571'
  days_ago: 1
  shipping: 49
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: frock
    name: Kids frock
    variant: Yellow / 4Y
    price: 699
    tags: [regular]
- id: '8574'
  days_ago: 1
  shipping: 59
  parcel: undispatched
  promised_days_ago: -5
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
- id: '8402'
  days_ago: 12
  shipping: 49
  parcel: delivered
  delivered_days_ago: 8
  promised_days_ago: 7
  items:
  - id: belt
    name: Leather belt
    variant: Brown
    price: 549
    tags: [regular]
says: [kal 2 order kiye the 8571 aur 8574 dono cancel krdo]
answers:
  order: ['8571', '8574']
  claim: cancel krna h
  items: sab kuch
expect:
  refunds:
  - {order: '8571', claim: cancel, amount: 748}
  - {order: '8574', claim: cancel, amount: 1307}
