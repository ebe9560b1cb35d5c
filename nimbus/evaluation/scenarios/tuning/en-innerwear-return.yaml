about: 'Trap: innerwear cannot be returned, though the rest of the order could be'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2702"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: vest, name: Cotton vest, variant: White / 90, price: 180, tags: [innerwear], quantity: 3}
      - {id: track, name: Track pants, variant: Navy / XL, price: 749}
  - id: "2730"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: hoodie, name: Fleece hoodie, variant: Grey / L, price: 1349}
says:
  - "want to return the vests, didnt like the cloth. track pant im keeping"
answers:
  order: "2702"
  claim: "dont like it, no damage"
  items: "all 3 vests"
expect:
  refunds: []
  declined: true
  person: either
