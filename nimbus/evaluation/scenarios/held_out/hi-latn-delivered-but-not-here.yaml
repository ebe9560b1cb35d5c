about: "Marked delivered but not received"
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: "5583"
    days_ago: 6
    shipping: 50
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "buds", name: "Wireless earbuds", price: 2499, variant: "White"}
      - {id: "case", name: "Silicone case", price: 249}
  - id: "5611"
    days_ago: 1
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "stand", name: "Laptop stand", price: 899}
says:
  - ["earbuds wale order ka delivered msg aa gya", "mere paas to kuch aya hi nhi guard se bhi puch lia", "refund kro"]
answers:
  order: "5583"
  claim: "parcel mila hi nahi"
  items: "kuch bhi nhi mila pura order"
expect:
  refunds:
    - {order: "5583", claim: "not_received", amount: 2798, reviewed: true}
  person: false
