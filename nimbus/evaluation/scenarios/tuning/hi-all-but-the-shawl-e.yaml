about: Returns all but one item, with one fee
language: hi
policy: ../policies/clothes.yaml
orders:
- id: '4925'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 3
  shipping: 79
  items:
  - {id: shawl, name: Kashmiri shawl, price: 1600}
  - {id: cardigan, name: Cardigan, price: 1100, variant: Grey / M}
  - {id: beanie, name: Beanie, price: 350}
- id: '4960'
  days_ago: 1
  parcel: undispatched
  promised_days_ago: -5
  items:
  - {id: nighty, name: Night suit, price: 799}
says: ['4925 में शॉल छोड़कर बाकी दोनों चीजें लौटानी हैं, पसंद नहीं आईं']
answers: {order: '4925', claim: पसंद नहीं आईं, items: शॉल के अलावा दोनों}
expect:
  refunds:
  - order: '4925'
    claim: unwanted
    amount: 1400
    items: {cardigan: 1, beanie: 1}
