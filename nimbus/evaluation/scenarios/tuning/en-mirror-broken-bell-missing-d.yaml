about: Two claims on one order
language: en
policy: ../policies/home.yaml
orders:
- id: '10648'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 1
  items:
  - id: mirror
    name: Round mirror
    price: 1399
  - id: bell
    name: Brass bell
    price: 449
  - id: coast
    name: Cork coasters
    price: 199
- id: '10580'
  days_ago: 15
  shipping: 40
  parcel: delivered
  delivered_days_ago: 9
  items:
  - id: mat
    name: Coir doormat
    price: 349
  - id: hook
    name: Wall hooks
    price: 99
    quantity: 4
says:
- mirror came broken refund pls
- one more thing brass bell was not in that box. refund that also
answers:
  order: '10648'
  claim:
  - mirror broken
  - bell missing
  items:
  - mirror
  - bell
expect:
  refunds:
  - order: '10648'
    claim: damaged
    amount: 1399
    items:
      mirror: 1
  - order: '10648'
    claim: missing_item
    amount: 449
    items:
      bell: 1
