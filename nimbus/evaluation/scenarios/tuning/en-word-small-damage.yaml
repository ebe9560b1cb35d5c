about: Damage under the courtesy cap
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '7102', days_ago: 4, total: 420}
- {id: '7033', days_ago: 15, total: 1850}
says: ['the 420 rs order, bottle leaked all over. refund plz']
answers: {order: 420 one, claim: leaked damaged, items: all}
expect:
  refunds:
  - {order: '7102', claim: damaged, amount: 420}
