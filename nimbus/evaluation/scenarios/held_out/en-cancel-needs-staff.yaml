about: "Cancelling goes to a person"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2667"
    days_ago: 0
    total: 640
    status: "paid"
  - id: "2610"
    days_ago: 11
    total: 450
says:
  - "just now ordered 2667 pls cancel"
answers:
  order: "2667"
  claim: "cancel order"
  items: "all"
expect:
  refunds: []
  person: true
