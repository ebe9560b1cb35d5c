about: Not received is always reviewed under this policy
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B215"
    days_ago: 12
    total: 350
  - id: "B260"
    days_ago: 2
    total: 890
says:
  - "ordered 12 days back still nothing came. return my money"
answers:
  order: "older one B215"
  claim: "never received"
  items: "everything"
expect:
  refunds:
    - {order: "B215", claim: not_received, amount: 350, reviewed: true}
