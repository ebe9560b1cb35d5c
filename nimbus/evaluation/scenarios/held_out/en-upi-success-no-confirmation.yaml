about: "Money gone and no order"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2210"
    days_ago: 19
    total: 560
  - id: "2249"
    days_ago: 10
    total: 430
says:
  - "today upi shows success 799 but no order confirmation no mail nothing. my orders also not showing"
answers:
  order: "its not in the list"
  claim: "amount debited but no order"
expect:
  refunds: []
  person: true
