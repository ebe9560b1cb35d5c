about: "Damage above the courtesy cap"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2162"
    days_ago: 5
    total: 1850
  - id: "2120"
    days_ago: 12
    total: 360
says:
  - ["1850 rs order", "sweets box totally smashed", "need refund"]
answers:
  order: "1850 one"
  claim: "damaged"
  items: "everything"
expect:
  refunds: [{order: "2162", claim: "damaged", amount: 1850, reviewed: true}]
