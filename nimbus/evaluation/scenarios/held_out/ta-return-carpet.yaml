about: "Returns an unwanted item"
language: ta
policy: ../policies/home.yaml
orders:
  - id: "1473"
    days_ago: 14
    shipping: 120
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "carpet", name: "Jute carpet", price: 2400}
      - {id: "candle", name: "Scented candle", price: 199, quantity: 2, tags: ["clearance"]}
  - id: "1590"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "pot", name: "Plant pot", price: 320}
says:
  - "கார்பெட் எங்க ஹாலுக்கு பொருந்தல பிடிக்கல. ரிட்டர்ன் எடுத்துக்கிட்டு பணம் குடுங்க"
answers:
  order: "கார்பெட் ஆர்டர்"
  claim: "பிடிக்கவில்லை"
  items: "கார்பெட் மட்டும்"
expect:
  refunds:
    - {order: "1473", claim: "unwanted", amount: 2400, items: {carpet: 1}}
  person: false
