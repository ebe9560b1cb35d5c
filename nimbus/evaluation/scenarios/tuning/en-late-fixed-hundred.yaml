about: Lateness pays the fixed sum
language: en
policy: ../policies/home.yaml
orders:
  - id: "5507"
    days_ago: 12
    shipping: 60
    parcel: delivered
    delivered_days_ago: 1
    promised_days_ago: 5
    items:
      - {id: sheet, name: Double bedsheet, variant: Floral, price: 1250}
      - {id: pillow, name: Microfibre pillow, price: 450, quantity: 2}
  - id: "5560"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: mat, name: Coir doormat, price: 290}
says:
  - "bedsheet order reached yesterday only, 4 days after the date u gave. any compensation?"
answers:
  order: "5507"
  claim: "late delivery"
  items: "full order"
expect:
  refunds:
    - {order: "5507", claim: late, amount: 100}
