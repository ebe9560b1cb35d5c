about: "A double charge that the records show"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2772"
    days_ago: 6
    total: 1340
    payment: "twice"
  - id: "2730"
    days_ago: 18
    total: 280
says:
  - ["paytm", "1340 gone twice", "same order"]
answers:
  order: "2772"
  claim: "double deduction"
expect:
  refunds: [{order: "2772", claim: "charged_twice", amount: 1340}]
