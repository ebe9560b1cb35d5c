about: The number of units is corrected on the card
language: en
policy: ../policies/home.yaml
orders:
  - id: "6520"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: mug, name: Ceramic mug, variant: Teal, price: 220, quantity: 4}
      - {id: plate, name: Stoneware dinner plate, price: 340, quantity: 2}
  - id: "6488"
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: sheet, name: Double bedsheet, variant: Floral, price: 1250}
says:
  - "3 mugs chipped. refund"
answers:
  order: "6520"
  claim: "chipped"
  items: ["3 mugs", "2 mugs"]
  card: "checked again only 2 are chipped, third was just dust"
expect:
  refunds:
    - {order: "6520", claim: damaged, items: {mug: 2}, amount: 440}
