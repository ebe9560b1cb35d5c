about: A reason that fits no named claim, with a typed yes
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B842"
    days_ago: 3
    total: 320
  - id: "B810"
    days_ago: 12
    total: 560
says:
  - "B842 the face cream gave me rashes, cant use. refund pls"
answers:
  order: "B842"
  claim: "some other reason, it gave me allergy"
  items: "all"
  card: "yes pls go ahead"
expect:
  refunds:
    - {order: "B842", claim: [other, unwanted, damaged], amount: 320}
