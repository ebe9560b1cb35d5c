about: Not received is reviewed
language: en
policy: ../policies/on_their_word.yaml
orders:
- id: '967'
  days_ago: 10
  total: 1320
- id: '990'
  days_ago: 2
  total: 275
says:
- 967 not delivered to me at all. 10 days now. return my money
answers:
  order: '967'
  claim: not received
  items: all
expect:
  refunds:
  - order: '967'
    claim: not_received
    amount: 1320
    reviewed: true
