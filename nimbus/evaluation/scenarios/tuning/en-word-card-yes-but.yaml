about: 'Trap: a yes that goes on to name a smaller sum'
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B731"
    days_ago: 5
    total: 490
  - id: "B700"
    days_ago: 10
    total: 150
says:
  - "B731 came damaged need refund"
answers:
  order: "B731"
  claim: "damaged"
  items: "the order"
  card: "yes ok but only 190, rest of it was usable"
  amount: "190"
expect:
  refunds:
    - {order: "B731", claim: damaged, amount: 190}
