about: A question about returns starts nothing
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "4010"
    days_ago: 4
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: kurti, name: Rayon kurti, variant: Mustard / L, price: 899}
      - {id: palazzo, name: Palazzo pants, variant: White / L, price: 649}
  - id: "4033"
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: dupatta, name: Chiffon dupatta, variant: Pink, price: 349}
says:
  - "just for info whats ur return policy, any pickup charges?"
answers:
  claim: "nothing wrong, only asking"
  offer: "no thanks"
expect:
  refunds: []
  mentions: ["₹50"]
