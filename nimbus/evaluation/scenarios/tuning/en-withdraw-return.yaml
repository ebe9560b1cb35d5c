about: A return that is waiting is withdrawn
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3902"
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 3
    earlier_refund: {claim: unwanted, items: {sneakers: 1}}
    items:
      - {id: sneakers, name: Canvas sneakers, variant: White / UK 8, price: 1799}
      - {id: tee, name: Round neck T-shirt, variant: Olive / M, price: 399}
  - id: "3945"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: hoodie, name: Fleece hoodie, variant: Grey / L, price: 1349}
says:
  - "i had raised return for sneakers but now decided to keep them. pls take back that request"
answers:
  order: "sneakers order"
  claim: "withdraw my return request"
  items: "sneakers"
expect:
  refunds: []
