about: A question about shipping fees gets the clause on lateness
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "4320"
    days_ago: 2
    shipping: 79
    parcel: in_transit
    promised_days_ago: -3
    items:
      - {id: jeans, name: Slim fit jeans, variant: Black / 32, price: 1499}
      - {id: tee, name: Round neck T-shirt, variant: Olive / M, price: 399}
  - id: "4280"
    days_ago: 10
    parcel: delivered
    delivered_days_ago: 6
    items:
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
says:
  - "one doubt, do u give back shipping fee if delivery gets delayed?"
answers:
  claim: "nothing happened yet, only asking"
  offer: "no thanks"
expect:
  refunds: []
  never_mentions: ["charged twice"]
  mentions: ["shipping fee"]
