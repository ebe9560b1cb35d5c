about: "Two units of six are broken"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7104"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 1
    shipping: 70
    items:
      - {id: "mug", name: "Ceramic mug", price: 220, variant: "Teal", quantity: 6}
      - {id: "tawa", name: "Dosa tawa", price: 760}
  - id: "7130"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "bedsheet", name: "Cotton bedsheet", price: 1150, variant: "King / Indigo"}
says:
  - ["worst packing", "out of 6 cups 2 broken", "refund for that"]
answers:
  order: "mugs order"
  claim: "broken"
  items: "2 mugs"
expect:
  refunds: [{order: "7104", claim: "damaged", items: {mug: 2}, amount: 440}]
