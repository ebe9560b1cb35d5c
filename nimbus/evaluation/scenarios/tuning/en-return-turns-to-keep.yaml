about: A change of mind within one burst
language: en
policy: ../policies/home.yaml
orders:
  - id: "7203"
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: sheet, name: Double bedsheet, variant: Floral, price: 1250}
      - {id: pillow, name: Microfibre pillow, price: 450, quantity: 2}
  - id: "7240"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: clock, name: Wall clock, variant: Walnut, price: 890}
says:
  - ["want to return bedsheet", "actually wait", "mom liked it, no return", "just tell where my clock is"]
answers:
  order: "clock order"
  claim: "only tracking"
  offer: "no thanks"
expect:
  refunds: []
  mentions: ["TRK7240"]
