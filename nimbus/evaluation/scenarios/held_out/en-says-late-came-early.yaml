about: "A late claim that the dates contradict"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4011"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 3
    shipping: 59
    promised_days_ago: 2
    items:
      - {id: "jeans", name: "Slim fit jeans", price: 1699, variant: "Black / 32"}
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
  - id: "4040"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "jacket", name: "Nehru jacket", price: 1849, variant: "Beige / 42"}
says:
  - "jeans order delivery was too much late. i want refund for the delay"
answers:
  order: "4011"
  claim: "late"
  items: "both"
  offer: "no need"
expect:
  refunds: []
  declined: true
  person: "either"
