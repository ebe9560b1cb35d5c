about: The status of a refund that is already paid
language: en
policy: ../policies/home.yaml
orders:
  - id: "6704"
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 4
    earlier_refund: {claim: damaged, items: {kettle: 1}}
    items:
      - {id: kettle, name: Electric kettle, variant: 1.5 litre, price: 1150}
      - {id: mug, name: Ceramic mug, variant: Teal, price: 220, quantity: 2}
  - id: "6750"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: mat, name: Coir doormat, price: 290}
says:
  - "kettle refund status?? not showing in bank yet"
answers:
  order: "6704"
  claim: "asking status of my refund"
  items: "kettle"
  offer: "no thanks"
expect:
  refunds:
    - {order: "6704", claim: damaged, items: {kettle: 1}, amount: 1150}
  mentions: ["₹1,150"]
  person: either
