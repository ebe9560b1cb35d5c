about: "Corrects the order at the card"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2145"
    days_ago: 9
    total: 340
  - id: "2178"
    days_ago: 3
    total: 490
says:
  - "2178 came broken need refund"
answers:
  order: ["2178", "2145"]
  claim: "broken"
  items: "all"
  card: "sorry not this. the 340 rs order was broken"
expect:
  refunds: [{order: "2145", claim: "damaged", amount: 340}]
