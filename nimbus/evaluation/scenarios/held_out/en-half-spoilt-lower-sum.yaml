about: "Lowers a reviewed sum to below the cap"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2033"
    days_ago: 3
    total: 900
  - id: "2002"
    days_ago: 17
    total: 350
says:
  - "2033 mangoes came spoilt refund"
answers:
  order: "2033"
  claim: "spoilt, damaged"
  items: "the mangoes"
  amount: "400"
  card: "not all were bad. 400 is enough"
expect:
  refunds: [{order: "2033", claim: "damaged", amount: 400}]
