about: Tracking for an order named by its item
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3012"
    days_ago: 3
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: jeans, name: Slim fit jeans, variant: Black / 32, price: 1499}
      - {id: belt, name: Leather belt, variant: Brown, price: 499}
  - id: "2980"
    days_ago: 10
    parcel: delivered
    delivered_days_ago: 6
    items:
      - {id: tee, name: Round neck T-shirt, variant: Olive / M, price: 399, quantity: 2}
says:
  - "my jeans whr is it? any update"
answers:
  order: "jeans one"
  claim: "just want to know where it reached"
  offer: "no thanks"
expect:
  refunds: []
  mentions: ["TRK3012"]
