about: Cancel the order placed today, with its shipping
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3120"
    days_ago: 0
    shipping: 60
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: kurti, name: Rayon kurti, variant: Mustard / L, price: 899}
      - {id: dupatta, name: Chiffon dupatta, variant: Pink, price: 349}
  - id: "3104"
    days_ago: 3
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: sneakers, name: Canvas sneakers, variant: White / UK 8, price: 1799}
says:
  - "plz cancle the order i placed today, by mistake ordered"
answers:
  order: "todays one, kurti and dupatta"
  claim: "cancel the order"
  items: "everything in it"
expect:
  refunds:
    - {order: "3120", claim: cancel, amount: 1308}
