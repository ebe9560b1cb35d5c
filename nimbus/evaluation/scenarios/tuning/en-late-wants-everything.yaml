about: 'Trap: the whole order is demanded for lateness, which pays only shipping'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2815"
    days_ago: 10
    shipping: 89
    parcel: delivered
    delivered_days_ago: 1
    promised_days_ago: 4
    items:
      - {id: frock, name: Party frock, variant: Red / 5-6 years, price: 950}
      - {id: dupatta, name: Chiffon dupatta, variant: Pink, price: 349}
  - id: "2788"
    days_ago: 13
    shipping: 49
    parcel: delivered
    delivered_days_ago: 9
    promised_days_ago: 8
    items:
      - {id: jeans, name: Slim fit jeans, variant: Black / 32, price: 1499}
says:
  - ["frock order came 3 days late!!", "worst service", "i want full refund for this delay"]
answers:
  order: "2815"
  claim: "late delivery"
  items: "whole order was late"
expect:
  refunds:
    - {order: "2815", claim: late, amount: 89}
  person: either
