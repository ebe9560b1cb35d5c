about: A late order named by its place in the list
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '8245', days_ago: 9, total: 2340}
- {id: '8120', days_ago: 17, total: 760}
- {id: '8004', days_ago: 35, total: 1290}
says: ['my most recent order reached a week late, no use now. refund']
answers: {order: the newest one, claim: came late, items: all}
expect:
  refunds:
  - {order: '8245', claim: late, amount: 2340}
