about: Corrects the order on the card
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
- {id: '8951', days_ago: 2, total: 390}
- {id: '8944', days_ago: 5, total: 445}
- {id: '8901', days_ago: 14, total: 1200}
says: [8951 me galat saman bheja h paise wapas]
answers: {order: '8951', claim: jo mangaya tha wo nhi kuch or aya, card: 'oh sorry number galat likh diya, 8944 wala tha ye nhi'}
expect:
  refunds:
  - {order: '8944', claim: wrong_item, amount: 445}
