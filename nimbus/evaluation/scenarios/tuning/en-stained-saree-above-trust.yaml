about: Damage above the trust limit is reviewed
language: en
policy: ../policies/clothes.yaml
orders:
- id: '5208'
  days_ago: 5
  shipping: 0
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - id: saree
    name: Silk saree
    variant: Maroon
    price: 3850
    tags: [regular]
  - id: dupatta
    name: Chiffon dupatta
    variant: Pink
    price: 399
    tags: [regular]
- id: '5102'
  days_ago: 12
  shipping: 59
  parcel: delivered
  delivered_days_ago: 8
  promised_days_ago: 7
  items:
  - id: kurti
    name: Rayon kurti
    variant: Mustard / L
    price: 849
    tags: [regular]
says: [saree has big oil stain near pallu. 3850 rs paid!! want my money]
answers: {order: 'yesterday delivery, 5208', claim: 'came stained, damaged', items: the saree}
expect:
  refunds:
  - order: '5208'
    claim: damaged
    items: {saree: 1}
    amount: 3850
    reviewed: true
