about: The amount is corrected within a burst
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "A926"
    days_ago: 5
    total: 495
  - id: "A880"
    days_ago: 16
    total: 640
says:
  - ["A926 lid was broken", "refund 300", "sorry typo 200"]
answers:
  order: "A926"
  claim: "broken lid"
  items: "only the lid"
  amount: "200"
expect:
  refunds:
    - {order: "A926", claim: damaged, amount: 200}
