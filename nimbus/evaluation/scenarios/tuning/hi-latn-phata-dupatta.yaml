about: One torn item, in a burst
language: hi-latn
policy: ../policies/clothes.yaml
orders:
- id: '4156'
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
  - id: dupatta
    name: Chiffon dupatta
    variant: Pink
    price: 399
    tags: [regular]
- id: '4203'
  days_ago: 2
  shipping: 59
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: jeans
    name: Slim jeans
    variant: Black / 32
    price: 1599
    tags: [regular]
says:
- [bhaiya, dupatta kinare se fata hua nikla, paise wapas kro]
answers: {order: dupatte wala, claim: fata hua h, items: sirf dupatta}
expect:
  refunds:
  - order: '4156'
    claim: damaged
    items: {dupatta: 1}
    amount: 399
