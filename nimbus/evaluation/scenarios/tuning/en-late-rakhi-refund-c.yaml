about: Lateness on their word
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '1392', days_ago: 9, total: 349}
- {id: '1420', days_ago: 2, total: 815}
says:
- ['1392', came very late after festival, no use now refund]
answers: {order: '1392', claim: came late, items: whole order}
expect:
  refunds:
  - {order: '1392', claim: late, amount: 349}
  person: false
