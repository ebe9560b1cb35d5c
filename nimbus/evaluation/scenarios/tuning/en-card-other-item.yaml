about: 'Trap: the item is corrected on the card to a cheaper one'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3622"
    days_ago: 4
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: kurti, name: Rayon kurti, variant: Mustard / L, price: 899}
      - {id: dupatta, name: Chiffon dupatta, variant: Pink, price: 349}
      - {id: palazzo, name: Palazzo pants, variant: White / L, price: 649}
  - id: "3650"
    days_ago: 0
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: belt, name: Leather belt, variant: Brown, price: 499}
says:
  - "kurti has come with a tear, pls refund"
answers:
  order: "3622"
  claim: "torn"
  items: ["kurti", "dupatta"]
  card: "sorry sorry not kurti, its the dupatta which is torn"
expect:
  refunds:
    - {order: "3622", claim: damaged, items: {dupatta: 1}, amount: 349}
