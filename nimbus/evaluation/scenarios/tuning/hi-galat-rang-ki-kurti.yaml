about: A wrong item
language: hi
policy: ../policies/clothes.yaml
orders:
- id: '1682'
  days_ago: 5
  shipping: 59
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: kurti
    name: Rayon kurti
    variant: Mustard / L
    price: 849
    tags: [regular]
  - id: leggings
    name: Leggings
    variant: Navy / M
    price: 329
    quantity: 3
    tags: [regular]
- id: '1740'
  days_ago: 2
  shipping: 59
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: frock
    name: Kids frock
    variant: Yellow / 4Y
    price: 699
    tags: [regular]
says: [पीली कुर्ती मंगाई थी काली भेज दी। पैसे वापस चाहिए]
answers: {order: '1682', claim: गलत सामान आया, items: सिर्फ कुर्ती}
expect:
  refunds:
  - order: '1682'
    claim: wrong_item
    items: {kurti: 1}
    amount: 849
