about: "Asks for everything for a delay, and gets the fixed sum"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7714"
    days_ago: 11
    parcel: "delivered"
    delivered_days_ago: 1
    promised_days_ago: 4
    items:
      - {id: "bedsheet", name: "Cotton bedsheet", price: 1150, variant: "King / Indigo"}
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
  - id: "7690"
    days_ago: 24
    parcel: "delivered"
    delivered_days_ago: 19
    items:
      - {id: "tawa", name: "Dosa tawa", price: 760}
says:
  - "7714 came 3 days late!!! i want FULL refund for the delay"
answers:
  order: "7714"
  claim: "late delivery"
  items: "all"
expect:
  refunds: [{order: "7714", claim: "late", amount: 100}]
  person: "either"
