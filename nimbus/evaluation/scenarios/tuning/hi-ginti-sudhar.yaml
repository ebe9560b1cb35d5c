about: The number of units is corrected at the card
language: hi
policy: ../policies/home.yaml
orders:
- id: '4917'
  days_ago: 6
  shipping: 79
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: jar
    name: Glass jar
    variant: 1 L
    price: 180
    quantity: 4
    tags: [regular]
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
- id: '4760'
  days_ago: 23
  shipping: 0
  parcel: delivered
  delivered_days_ago: 19
  promised_days_ago: 18
  items:
  - id: lamp
    name: Table lamp
    variant: Brass
    price: 1680
    tags: [regular]
says: [कांच के 2 जार टूटे निकले]
answers: {order: जार वाला, claim: टूटे हुए आए, items: 3 जार, card: रुको 2 नहीं 3 जार टूटे हैं}
expect:
  refunds:
  - order: '4917'
    claim: damaged
    items: {jar: 3}
    amount: 540
