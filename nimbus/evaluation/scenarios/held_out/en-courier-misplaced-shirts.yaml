about: "Lost parcel pays the order with shipping"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4509"
    days_ago: 11
    parcel: "lost"
    promised_days_ago: 6
    shipping: 79
    items:
      - {id: "shirt", name: "Linen shirt", price: 1199, variant: "White / 40"}
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
  - id: "4530"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
says:
  - "11 days over shirt parcel not recvd. courier fellow telling misplaced. refund my amt"
answers:
  order: "4509"
  claim: "not received"
  items: "nothing came"
expect:
  refunds: [{order: "4509", claim: "not_received", amount: 1927}]
