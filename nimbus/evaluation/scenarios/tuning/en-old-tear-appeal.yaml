about: A claim past its window is declined and appealed
language: en
policy: ../policies/clothes.yaml
orders:
- id: '1836'
  days_ago: 13
  shipping: 69
  parcel: delivered
  delivered_days_ago: 10
  promised_days_ago: 9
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
- id: '1922'
  days_ago: 2
  shipping: 69
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: frock
    name: Kids frock
    variant: Yellow / 4Y
    price: 699
    tags: [regular]
says: ['kurti stitching is torn at the side, need refund', i was in hospital so opened it only today. pls ask someone senior to relook, i can
    share discharge papers also]
answers: {order: '1836', claim: torn, items: kurti}
expect:
  refunds: []
  declined: true
  person: true
