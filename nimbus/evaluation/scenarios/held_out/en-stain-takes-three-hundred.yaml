about: "Lowers the amount at the card"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5114"
    days_ago: 4
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "shirt", name: "Linen shirt", price: 1199, variant: "White / 40"}
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
  - id: "5080"
    days_ago: 13
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "vest", name: "Cotton vest", price: 189, variant: "90 cm", quantity: 2, tags: ["innerwear"]}
says:
  - "linen shirt came with ink mark on cuff, refund"
answers:
  order: "5114"
  claim: "stained, damaged"
  items: "shirt"
  amount: "300"
  card: "full not needed yaar make it 300 i will get it drycleaned"
expect:
  refunds: [{order: "5114", claim: "damaged", items: {shirt: 1}, amount: 300}]
