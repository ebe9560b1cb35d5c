about: "Small damage claim is paid"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2051"
    days_ago: 4
    total: 420
  - id: "2017"
    days_ago: 15
    total: 1150
says:
  - "order 2051 pickle bottle fully leaked. refund pls"
answers:
  order: "2051"
  claim: "damaged"
  items: "full"
expect:
  refunds: [{order: "2051", claim: "damaged", amount: 420}]
