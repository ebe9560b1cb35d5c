about: "Status of a refund made outside Nimbus"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2463"
    days_ago: 10
    total: 650
    refunded_elsewhere: 650
  - id: "2498"
    days_ago: 2
    total: 380
says:
  - "ur staff told on call 2463 is refunded. can u confirm status"
answers:
  order: "2463"
  claim: "refund status"
  offer: "no thats all"
expect:
  refunds: []
  mentions: ["₹650"]
  person: "either"
