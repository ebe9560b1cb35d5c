about: Cancelling goes to staff under this policy
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '1463', days_ago: 0, total: 1675, status: paid}
- {id: '1391', days_ago: 11, total: 540}
says:
- [ordered 10 min back, by mistake, stop it pls]
answers: {order: '1463', claim: cancel order, items: all}
expect:
  refunds: []
  person: true
