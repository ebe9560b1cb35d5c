about: An order outside the window is declined
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '9318', days_ago: 34, total: 480}
- {id: '9577', days_ago: 6, total: 1120}
says: ['#9318 was wrong product. money back']
answers: {order: '9318', claim: wrong product, items: all, offer: nope}
expect:
  refunds: []
  declined: true
  person: either
