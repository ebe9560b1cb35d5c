about: A return named by price
language: ta
policy: ../policies/clothes.yaml
orders:
- id: '5159'
  days_ago: 5
  shipping: 59
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: veshti
    name: Cotton veshti
    variant: Cream
    price: 749
    tags: [regular]
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
- id: '5010'
  days_ago: 22
  shipping: 59
  parcel: delivered
  delivered_days_ago: 18
  promised_days_ago: 17
  items:
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
says: ['749 rs veshti pudikala, return pannanum']
answers: {order: '5159', claim: pudikala avlo thaan, items: veshti mattum}
expect:
  refunds:
  - order: '5159'
    claim: unwanted
    items: {veshti: 1}
    amount: 699
