about: A double charge on an order named by price
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
- {id: '6192', days_ago: 7, total: 1460, payment: twice}
- {id: '6055', days_ago: 16, total: 890}
says: [1460 wale order ka payment 2 bar kat gya]
answers: {order: 1460 wala, claim: do bar paisa kata}
expect:
  refunds:
  - {order: '6192', claim: charged_twice, amount: 1460}
