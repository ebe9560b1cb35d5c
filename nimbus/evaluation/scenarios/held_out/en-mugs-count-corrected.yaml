about: "Corrects the number of units at the card"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "9452"
    days_ago: 4
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "mug", name: "Ceramic mug", price: 220, variant: "Teal", quantity: 6}
      - {id: "kettle", name: "Electric kettle", price: 1080}
  - id: "9470"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "rug", name: "Jute rug", price: 990, tags: ["clearance"]}
says:
  - "1 mug handle broken in delivery refund pls"
answers:
  order: "9452"
  claim: "broken"
  items: ["1 mug", "3 mugs"]
  card: "wait checked others. total 3 mugs broken"
expect:
  refunds: [{order: "9452", claim: "damaged", items: {mug: 3}, amount: 660}]
