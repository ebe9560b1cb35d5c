about: 'Trap: a yes with a smaller sum is a correction'
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: '2471'
    days_ago: 3
    total: 490
  - id: '2398'
    days_ago: 11
    total: 860
says:
  - latest order me ek packet kam nikla refund chahiye
answers:
  order: 490 wala
  claim: saman kam aaya
  amount: '120'
  card: haan par pura nahi, sirf 120 ka tha wo packet utna hi do
expect:
  refunds:
    - {order: '2471', claim: missing_item, amount: 120}
