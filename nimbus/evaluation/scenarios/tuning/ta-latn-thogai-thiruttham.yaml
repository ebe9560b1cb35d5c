about: The amount is lowered at the card, to under the cap
language: ta
policy: ../policies/on_their_word.yaml
orders:
- {id: '8493', days_ago: 4, total: 960}
- {id: '8320', days_ago: 16, total: 1540}
says: [8493 odanju vanthuchu refund pannunga]
answers: {order: '8493', claim: odanjiruku, items: ellam, card: 'full ah venam, 300 mattum podhum'}
expect:
  refunds:
  - {order: '8493', claim: damaged, amount: 300}
