about: "Late on the customer's word"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2270"
    days_ago: 12
    total: 380
  - id: "2295"
    days_ago: 3
    total: 940
says:
  - "2270 came one week late no use now. money back"
answers:
  order: "2270"
  claim: "late"
  items: "full"
expect:
  refunds: [{order: "2270", claim: "late", amount: 380}]
