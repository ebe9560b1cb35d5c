about: "A fault above the trust limit"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7320"
    days_ago: 8
    parcel: "delivered"
    delivered_days_ago: 4
    items:
      - {id: "mixer", name: "Mixer grinder", price: 5490, variant: "750 W"}
      - {id: "tiffin", name: "Steel tiffin box", price: 460}
  - id: "7366"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
says:
  - "mixie not starting only, burning smell coming. want my money back"
answers:
  order: "mixer order"
  claim: "faulty"
  items: "mixie"
expect:
  refunds: [{order: "7320", claim: "damaged", items: {mixer: 1}, amount: 5490, reviewed: true}]
