about: "A part of a larger order"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2440"
    days_ago: 4
    total: 1260
  - id: "2405"
    days_ago: 14
    total: 540
says:
  - "2440 one packet missing worth 180. only that 180 refund is enough"
answers:
  order: "2440"
  claim: "missing item"
  items: "one packet, 180 rs"
  amount: "180"
expect:
  refunds: [{order: "2440", claim: "missing_item", amount: 180}]
