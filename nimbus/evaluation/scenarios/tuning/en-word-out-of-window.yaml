about: An order past the window, beside a newer one
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B104"
    days_ago: 35
    total: 420
  - id: "B177"
    days_ago: 4
    total: 460
says:
  - "B104 was damaged, forgot to complain that time. refund possible?"
answers:
  order: "B104"
  claim: "damaged"
  items: "all"
expect:
  refunds: []
  declined: true
  person: either
