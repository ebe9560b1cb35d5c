about: Damage under the courtesy cap, on an order named by its total
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "A301"
    days_ago: 4
    total: 449
  - id: "A288"
    days_ago: 10
    total: 1250
says:
  - "the 449 order. bottle fully leaked inside box. refund"
answers:
  order: "449 one"
  claim: "leaked, damaged"
  items: "whole thing"
expect:
  refunds:
    - {order: "A301", claim: damaged, amount: 449}
