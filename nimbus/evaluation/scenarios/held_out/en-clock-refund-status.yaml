about: "Status of a refund already paid"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "9122"
    days_ago: 8
    parcel: "delivered"
    delivered_days_ago: 4
    earlier_refund: {claim: "damaged", items: {clock: 1}}
    items:
      - {id: "clock", name: "Wall clock", price: 870}
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
  - id: "9160"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "tawa", name: "Dosa tawa", price: 760}
says:
  - "clock refund done or not?"
answers:
  order: "9122"
  claim: "checking refund status"
  items: "clock"
  offer: "no ok"
expect:
  refunds: [{order: "9122", claim: "damaged", items: {clock: 1}, amount: 870}]
  mentions: ["₹870"]
