about: A double charge, with the number mistyped at first
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '2758', days_ago: 27, total: 3150, payment: twice}
- {id: '2840', days_ago: 5, total: 690}
says: [card statement shows same payment two times for order 2785, 'sorry 2758, charged two times']
answers: {order: sorry its 2758, claim: charged double, offer: i mean order 2758}
expect:
  refunds:
  - {order: '2758', claim: charged_twice, amount: 3150}
