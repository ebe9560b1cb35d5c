about: "Not received is reviewed"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2556"
    days_ago: 13
    total: 890
  - id: "2590"
    days_ago: 2
    total: 310
says:
  - "890 rupees order never came. 2 weeks im waiting, refund"
answers:
  order: "2556"
  claim: "not received"
  items: "all"
expect:
  refunds: [{order: "2556", claim: "not_received", amount: 890, reviewed: true}]
