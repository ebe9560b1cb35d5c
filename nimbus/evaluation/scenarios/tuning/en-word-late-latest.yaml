about: A late order named as the latest
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "A520"
    days_ago: 6
    total: 399
  - id: "A471"
    days_ago: 17
    total: 475
says:
  - "my latest order came very late, after rakhi what is the use. want refund"
answers:
  order: "most recent one"
  claim: "late"
  items: "full order"
expect:
  refunds:
    - {order: "A520", claim: late, amount: 399}
