about: Half of the order is asked for
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "A815"
    days_ago: 4
    total: 760
  - id: "A799"
    days_ago: 9
    total: 210
says:
  - "order A815 half the sweets were crushed, so refund half the amount only"
answers:
  order: "A815"
  claim: "crushed"
  items: "half of it"
  amount: "380"
expect:
  refunds:
    - {order: "A815", claim: damaged, amount: 380}
