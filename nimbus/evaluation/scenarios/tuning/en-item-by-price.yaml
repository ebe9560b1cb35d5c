about: An item named only by its price
language: en
policy: ../policies/home.yaml
orders:
  - id: "5312"
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: lamp, name: Table lamp, variant: Brass, price: 1650}
      - {id: clock, name: Wall clock, variant: Walnut, price: 890}
      - {id: mat, name: Coir doormat, price: 290}
  - id: "5290"
    days_ago: 10
    parcel: delivered
    delivered_days_ago: 6
    items:
      - {id: pillow, name: Microfibre pillow, price: 450, quantity: 2}
      - {id: sheet, name: Double bedsheet, variant: Floral, price: 1250}
says:
  - "the 890 rs item not working at all, dead piece. refund"
answers:
  order: "one with the 890 item"
  claim: "not working"
  items: "890 one"
expect:
  refunds:
    - {order: "5312", claim: damaged, items: {clock: 1}, amount: 890}
