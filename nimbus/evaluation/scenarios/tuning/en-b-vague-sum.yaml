about: A range is asked about
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '4519', days_ago: 3, total: 1500}
- {id: '4460', days_ago: 10, total: 690}
says: [4519 few pieces were broken. refund some 200-300 types]
answers: {order: '4519', claim: broken, amount: '250', card: 250 is ok}
expect:
  refunds:
  - {order: '4519', claim: damaged, amount: 250}
  person: false
