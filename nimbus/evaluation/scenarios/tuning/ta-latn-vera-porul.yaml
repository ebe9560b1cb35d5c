about: A wrong item
language: ta
policy: ../policies/home.yaml
orders:
- id: '6271'
  days_ago: 7
  shipping: 79
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: flask
    name: Steel flask
    price: 860
    tags: [regular]
  - id: clock
    name: Wall clock
    price: 780
    tags: [regular]
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
- id: '6350'
  days_ago: 1
  shipping: 79
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: jar
    name: Glass jar
    variant: 1 L
    price: 180
    quantity: 4
    tags: [regular]
says: [flask order panna plastic bottle anupirukeenga. panam thirumba venum]
answers: {order: '6271', claim: thappana porul vanthuruku, items: flask mattum thaan}
expect:
  refunds:
  - order: '6271'
    claim: wrong_item
    items: {flask: 1}
    amount: 860
