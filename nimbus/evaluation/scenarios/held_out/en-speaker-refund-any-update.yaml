about: "Status of a refund under review"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62841"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 4
    earlier_refund: {claim: "damaged", items: {speaker: 1}}
    items:
      - {id: "speaker", name: "Bluetooth speaker", price: 2199, variant: "Red"}
      - {id: "charger", name: "Fast charger 33W", price: 849}
  - id: "62890"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "trimmer", name: "Beard trimmer", price: 1149}
says:
  - "any updation on my speaker refund"
answers:
  order: "62841"
  claim: "already raised, asking status"
  items: "speaker"
  offer: "no will wait"
expect:
  refunds: [{order: "62841", claim: "damaged", items: {speaker: 1}, amount: 2199, reviewed: true}]
  mentions: ["₹2,199"]
