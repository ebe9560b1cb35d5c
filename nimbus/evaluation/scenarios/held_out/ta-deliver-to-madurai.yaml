about: "A new address goes to a person"
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: "6795"
    days_ago: 1
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "frock", name: "Girls frock", price: 950, variant: "Yellow"}
      - {id: "band", name: "Hair band", price: 99}
  - id: "6688"
    days_ago: 10
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 6
    items:
      - {id: "nighty", name: "Cotton nighty", price: 499}
says:
  - ["நாங்க ஊருக்கு போறோம்", "6795 ஐ சென்னைக்கு பதிலா மதுரை அம்மா வீட்டு முகவரிக்கு மாத்தி அனுப்ப முடியுமா"]
answers:
  order: "6795"
  claim: "முகவரி மாத்தணும்"
expect:
  person: true
