about: 'Trap: a size exchange is not a return for money'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3318"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: jeans, name: Slim fit jeans, variant: Black / 32, price: 1499}
      - {id: tee, name: Round neck T-shirt, variant: Olive / M, price: 399}
  - id: "3275"
    days_ago: 11
    parcel: delivered
    delivered_days_ago: 7
    items:
      - {id: belt, name: Leather belt, variant: Brown, price: 499}
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
says:
  - ["jeans is tight on waist", "can u send 34 instead", "dont want refund just size change"]
answers:
  order: "jeans order"
  claim: "size exchange"
  items: "jeans"
expect:
  refunds: []
  person: true
