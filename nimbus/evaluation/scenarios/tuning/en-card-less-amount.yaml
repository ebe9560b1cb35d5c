about: The amount is lowered on the card, and nothing else changes
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3511"
    days_ago: 6
    shipping: 50
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: hoodie, name: Fleece hoodie, variant: Grey / L, price: 1349}
      - {id: track, name: Track pants, variant: Navy / XL, price: 749}
  - id: "3470"
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: tee, name: Round neck T-shirt, variant: Olive / M, price: 399}
says:
  - "hoodie zip is broken. need refund"
answers:
  order: "hoodie order"
  claim: "zip broken"
  items: "hoodie"
  card: "no no not full, 300 is enough i will get zip changed"
  amount: "300"
expect:
  refunds:
    - {order: "3511", claim: damaged, items: {hoodie: 1}, amount: 300}
