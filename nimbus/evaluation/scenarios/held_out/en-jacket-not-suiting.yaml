about: "Return less the pickup fee"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3604"
    days_ago: 8
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "jacket", name: "Nehru jacket", price: 1849, variant: "Beige / 42"}
      - {id: "shirt", name: "Linen shirt", price: 1199, variant: "White / 40"}
  - id: "3650"
    days_ago: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
says:
  - "nehru jacket not suiting me. want to return"
  - "ok"
answers:
  order: "3604"
  claim: "no defect just didnt like"
  items: "jacket alone"
expect:
  refunds: [{order: "3604", claim: "unwanted", items: {jacket: 1}, amount: 1799}]
