about: 'Trap: the customer refuses the card, and then says ok'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3409"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: palazzo, name: Palazzo pants, variant: White / L, price: 649}
      - {id: dupatta, name: Chiffon dupatta, variant: Pink, price: 349}
  - id: "3440"
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: blouse, name: Readymade blouse, variant: Gold / 36, price: 799}
says:
  - "palazzo stitching is open on one side, refund"
  - "ok"
answers:
  order: "3409"
  claim: "stitching damaged"
  items: "palazzo"
  card: ["nah i dont want this refund, my tailor will fix it", "ok"]
  offer: "no thanks"
expect:
  refunds: []
