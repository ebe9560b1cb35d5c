about: "Return outside the window"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8003"
    days_ago: 41
    parcel: "delivered"
    delivered_days_ago: 36
    items:
      - {id: "clock", name: "Wall clock", price: 870}
      - {id: "diya", name: "Brass diya", price: 540}
  - id: "8090"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "tiffin", name: "Steel tiffin box", price: 460}
says:
  - "wall clock lying unused, want to return n get refund"
answers:
  order: "8003"
  claim: "not needed"
  items: "clock"
  offer: "no its fine"
expect:
  refunds: []
  declined: true
  person: "either"
