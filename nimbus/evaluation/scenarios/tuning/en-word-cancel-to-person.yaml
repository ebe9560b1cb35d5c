about: Cancelling goes to a person under this policy
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B330"
    days_ago: 0
    total: 470
    status: paid
  - id: "B290"
    days_ago: 11
    total: 320
says:
  - "just now placed B330 pls cancel asap"
answers:
  order: "B330"
  claim: "cancel the order"
  items: "all"
expect:
  refunds: []
  person: true
