about: 'Trap: "cancel it" means the order just asked about, not the return waiting on another'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3830"
    days_ago: 2
    shipping: 40
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: frock, name: Party frock, variant: Red / 5-6 years, price: 950}
  - id: "3791"
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 3
    earlier_refund: {claim: unwanted, items: {jeans: 1}}
    items:
      - {id: jeans, name: Slim fit jeans, variant: Black / 32, price: 1499}
      - {id: belt, name: Leather belt, variant: Brown, price: 499}
says:
  - "when will the frock ship"
  - "too slow. cancel it"
answers:
  order: "frock order 3830"
  claim: "cancel the frock order"
  items: "frock"
expect:
  refunds:
    - {order: "3791", claim: unwanted, items: {jeans: 1}, amount: 1449}
    - {order: "3830", claim: cancel, amount: 990}
