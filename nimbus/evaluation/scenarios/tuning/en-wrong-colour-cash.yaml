about: A wrong item on an order paid in cash
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "4216"
    days_ago: 5
    shipping: 40
    parcel: delivered
    delivered_days_ago: 2
    payment: cash
    items:
      - {id: track, name: Track pants, variant: Navy / XL, price: 749}
      - {id: tee, name: Round neck T-shirt, variant: Olive / M, price: 399}
  - id: "4180"
    days_ago: 11
    parcel: delivered
    delivered_days_ago: 7
    items:
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
says:
  - "i orderd navy track pant u sent red colour. paid cash to delivery boy. want my money back"
answers:
  order: "4216"
  claim: "wrong colour sent"
  items: "track pant"
expect:
  refunds:
    - {order: "4216", claim: wrong_item, items: {track: 1}, amount: 749}
