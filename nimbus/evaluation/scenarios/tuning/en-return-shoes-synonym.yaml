about: A return of sneakers, called shoes, less the pickup fee
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2611"
    days_ago: 6
    shipping: 70
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: sneakers, name: Canvas sneakers, variant: White / UK 8, price: 1799}
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
  - id: "2590"
    days_ago: 9
    parcel: delivered
    delivered_days_ago: 5
    items:
      - {id: kurti, name: Rayon kurti, variant: Mustard / L, price: 899}
      - {id: palazzo, name: Palazzo pants, variant: White / L, price: 649}
says:
  - "shoes not looking good on me, want to retrun and get refund"
answers:
  order: "shoes one"
  claim: "just didnt like"
  items: "the shoes"
expect:
  refunds:
    - {order: "2611", claim: unwanted, items: {sneakers: 1}, amount: 1749}
