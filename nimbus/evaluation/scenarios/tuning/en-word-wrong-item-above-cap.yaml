about: A claim above the courtesy cap is reviewed
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '3914', days_ago: 5, total: 1780}
- {id: '3866', days_ago: 13, total: 350}
says: ['recieved somebody elses stuff in 3914, not what i orderd', ok thx]
answers: {order: '3914', claim: wrong item, items: everything}
expect:
  refunds:
  - {order: '3914', claim: wrong_item, amount: 1780, reviewed: true}
