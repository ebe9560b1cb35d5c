about: Two items share a name and are told apart by colour
language: en
policy: ../policies/clothes.yaml
orders:
- id: '7731'
  days_ago: 7
  shipping: 49
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: tee-green
    name: Polo T-shirt
    variant: Green / M
    price: 599
    tags: [regular]
  - id: tee-red
    name: Polo T-shirt
    variant: Red / M
    price: 649
    tags: [regular]
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
- id: '7790'
  days_ago: 1
  shipping: 49
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
says: ['want to retrun the red tshirt, not suiting me']
answers: {order: '7731', claim: just dont like it, items: red one}
expect:
  refunds:
  - order: '7731'
    claim: unwanted
    items: {tee-red: 1}
    amount: 599
