about: "A range is pinned down"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8712"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "tawa", name: "Dosa tawa", price: 760}
      - {id: "cooker", name: "Pressure cooker", price: 1890, variant: "5 L"}
  - id: "8740"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
says:
  - "tawa came with scratches and dent. give some 200-300 back ill adjust"
answers:
  order: "8712"
  claim: "damaged"
  items: "tawa"
  amount: "250"
  card: "250 is ok"
expect:
  refunds: [{order: "8712", claim: "damaged", items: {tawa: 1}, amount: 250}]
