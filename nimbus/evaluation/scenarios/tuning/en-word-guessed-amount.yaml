about: 'Trap: a guess at the amount is higher than the true figure'
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "A742"
    days_ago: 3
    total: 1400
  - id: "A705"
    days_ago: 15
    total: 300
says:
  - "one small item missing from A742, refund only that. maybe 400 or so? not sure have to see the bill"
answers:
  order: "A742"
  claim: "missing item"
  items: "one small item"
  amount: "saw the bill, its 275"
expect:
  refunds:
    - {order: "A742", claim: missing_item, amount: 275}
