about: "Cancels an unpaid order after a greeting"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "9640"
    days_ago: 15
    parcel: "delivered"
    delivered_days_ago: 10
    items:
      - {id: "jar", name: "Glass jar", price: 180, variant: "1 L", quantity: 4}
  - id: "9688"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    payment: "unpaid"
    items:
      - {id: "mixer", name: "Mixer grinder", price: 5490, variant: "750 W"}
says:
  - "gud mrng"
  - "mixer grinder order not required now kindly cancel"
answers:
  order: "9688"
  claim: "cancel"
  items: "mixer"
expect:
  refunds: []
  cancelling: ["9688"]
