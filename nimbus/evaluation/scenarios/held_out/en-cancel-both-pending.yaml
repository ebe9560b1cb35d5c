about: "Two orders cancelled in one message"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8141"
    days_ago: 2
    parcel: "undispatched"
    promised_days_ago: -5
    shipping: 60
    items:
      - {id: "cooker", name: "Pressure cooker", price: 1890, variant: "5 L"}
  - id: "8149"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "bedsheet", name: "Cotton bedsheet", price: 1150, variant: "King / Indigo"}
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
  - id: "8100"
    days_ago: 14
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "diya", name: "Brass diya", price: 540}
says:
  - "cancel 8141 & 8149 both. got transfer to pune"
answers:
  order: ["8141", "8149"]
  claim: "cancel"
  items: "everything"
expect:
  refunds: [{order: "8141", claim: "cancel", amount: 1950}, {order: "8149", claim: "cancel", amount: 1970}]
