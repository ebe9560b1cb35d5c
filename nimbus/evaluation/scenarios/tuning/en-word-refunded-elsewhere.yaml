about: A refund made outside Nimbus is reported, and not paid again
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B511"
    days_ago: 9
    total: 430
    refunded_elsewhere: 430
  - id: "B550"
    days_ago: 3
    total: 275
says:
  - "ur staff told on phone B511 refund is done. is it done or not"
answers:
  order: "B511"
  claim: "just checking refund status"
  offer: "no thanks"
expect:
  refunds: []
  mentions: ["₹430"]
  person: either
