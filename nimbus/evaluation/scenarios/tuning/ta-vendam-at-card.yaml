about: The customer backs out of a return at the card
language: ta
policy: ../policies/clothes.yaml
orders:
- id: '9471'
  days_ago: 6
  shipping: 49
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: frock
    name: Kids frock
    variant: Yellow / 4Y
    price: 699
    tags: [regular]
  - id: dupatta
    name: Chiffon dupatta
    variant: Pink
    price: 399
    tags: [regular]
- id: '9302'
  days_ago: 24
  shipping: 49
  parcel: delivered
  delivered_days_ago: 20
  promised_days_ago: 19
  items:
  - id: veshti
    name: Cotton veshti
    variant: Cream
    price: 749
    tags: [regular]
says: [9471 ல frock பிடிக்கல ரிட்டர்ன் பண்ணணும்]
answers: {order: '9471', claim: பிடிக்கல, items: frock மட்டும், card: இல்ல ரிட்டர்ன் வேண்டாம் நானே வச்சுக்கறேன், offer: வேண்டாம்}
expect:
  refunds: []
