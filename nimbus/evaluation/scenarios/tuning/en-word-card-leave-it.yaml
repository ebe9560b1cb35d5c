about: The card is refused in an indirect way
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B620"
    days_ago: 4
    total: 340
  - id: "B590"
    days_ago: 13
    total: 780
says:
  - "didnt like B620, want refund"
answers:
  order: "B620"
  claim: "didnt like it"
  items: "all"
  card: "hmm leave it yaar, not worth the hassle"
  offer: "no thanks"
expect:
  refunds: []
