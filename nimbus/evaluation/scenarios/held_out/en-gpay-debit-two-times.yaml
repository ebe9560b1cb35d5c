about: "A double charge that the records show"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4722"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    shipping: 50
    payment: "twice"
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
  - id: "4690"
    days_ago: 9
    parcel: "delivered"
    delivered_days_ago: 5
    items:
      - {id: "frock", name: "Kids party frock", price: 899, variant: "Yellow / 5Y"}
says:
  - "gpay 2148 debited 2 times for single order"
answers:
  order: "jeans order"
  claim: "double payment"
expect:
  refunds: [{order: "4722", claim: "charged_twice", amount: 2148}]
