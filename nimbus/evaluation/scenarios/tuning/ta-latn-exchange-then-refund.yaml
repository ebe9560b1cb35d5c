about: 'Trap: within one burst, an exchange becomes a return for money'
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '5316'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: shirt, name: Checked shirt, variant: Green / M, price: 999}
      - {id: trouser, name: Formal trousers, variant: Black / 32, price: 1299}
  - id: '5370'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: tie, name: Tie, price: 349}
says:
  - - sattai konjam tight ah iruku L size maathi tharuvingala
    - illa venam exchange venam
    - return eduthutu kaasu kuduthudunga
answers:
  order: '5316'
  claim: naan pota size set aagala, return
  items: shirt mattum
expect:
  refunds:
    - {order: '5316', claim: unwanted, items: {shirt: 1}, amount: 949}
