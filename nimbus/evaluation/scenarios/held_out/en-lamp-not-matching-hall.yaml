about: "Return with no fee"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7822"
    days_ago: 18
    parcel: "delivered"
    delivered_days_ago: 13
    items:
      - {id: "lamp", name: "Table lamp", price: 1320}
      - {id: "clock", name: "Wall clock", price: 870}
  - id: "7890"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "jar", name: "Glass jar", price: 180, variant: "1 L", quantity: 4}
says:
  - "lamp not matching with our hall. i want to send it back"
answers:
  order: "7822"
  claim: "just dont want"
  items: "lamp"
expect:
  refunds: [{order: "7822", claim: "unwanted", items: {lamp: 1}, amount: 1320}]
