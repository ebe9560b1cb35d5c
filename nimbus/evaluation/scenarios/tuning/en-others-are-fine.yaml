about: 'Trap: two items are named only to say that they are fine'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2210"
    days_ago: 5
    shipping: 49
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: jeans, name: Slim fit jeans, variant: Black / 32, price: 1499}
      - {id: belt, name: Leather belt, variant: Brown, price: 499}
      - {id: tee, name: Round neck T-shirt, variant: Olive / M, price: 399}
  - id: "2163"
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: hoodie, name: Fleece hoodie, variant: Grey / L, price: 1349}
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
says:
  - "Jeans is perfect fit and tshirt also good no issue. but belt buckle came broken. kindly refund"
answers:
  order: "2210"
  claim: "buckle broken"
  items: "just belt, other two are ok"
expect:
  refunds:
    - {order: "2210", claim: damaged, items: {belt: 1}, amount: 499}
