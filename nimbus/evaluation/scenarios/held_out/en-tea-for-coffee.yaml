about: "Wrong item, newest order"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2331"
    days_ago: 16
    total: 720
  - id: "2388"
    days_ago: 3
    total: 465
says:
  - "in my recent order u sent tea powder instead of coffee. refund"
answers:
  order: "the recent one 465"
  claim: "wrong product"
  items: "whole order"
expect:
  refunds: [{order: "2388", claim: "wrong_item", amount: 465}]
