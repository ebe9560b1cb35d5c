about: A late order, named by its price, at a shop that takes the customer's word
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: '6498'
    days_ago: 3
    total: 1900
  - id: '6420'
    days_ago: 9
    total: 399
  - id: '6355'
    days_ago: 17
    total: 299
says:
  - 399 rooba order romba late ah vandhudhu refund venum
answers:
  order: 399 rs order
  claim: late ah vandhuchu
expect:
  refunds:
    - {order: '6420', claim: late, amount: 399}
