about: "Withdraws a return that is waiting"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5316"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 3
    earlier_refund: {claim: "unwanted", items: {jacket: 1}}
    items:
      - {id: "jacket", name: "Nehru jacket", price: 1849, variant: "Beige / 42"}
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
  - id: "5350"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
says:
  - "i had put return request for jacket. now im keeping it pls remove that request"
answers:
  order: "5316"
  claim: "withdraw my return request"
  items: "jacket"
expect:
  refunds: []
