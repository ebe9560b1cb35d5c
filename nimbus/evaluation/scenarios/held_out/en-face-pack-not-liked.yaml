about: "Change of mind under the cap"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2357"
    days_ago: 6
    total: 299
  - id: "2320"
    days_ago: 14
    total: 1420
says:
  - "299 order didnt like the product. can i get refund"
answers:
  order: "2357"
  claim: "not liked"
  items: "all"
expect:
  refunds: [{order: "2357", claim: "unwanted", amount: 299}]
