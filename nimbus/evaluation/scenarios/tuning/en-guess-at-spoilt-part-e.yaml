about: A vague sum is settled when asked
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '7352', days_ago: 9, total: 1280}
- {id: '7118', days_ago: 27, total: 890}
says: ['7352 half the mangoes rotten. maybe 400 or 500 worth, refund that much']
answers: {order: '7352', claim: 'rotten, damaged', items: about half, amount: '450'}
expect:
  refunds:
  - {order: '7352', claim: damaged, amount: 450}
  person: false
