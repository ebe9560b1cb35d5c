about: "Wrong variant is reviewed"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61130"
    days_ago: 4
    parcel: "delivered"
    delivered_days_ago: 1
    shipping: 40
    items:
      - {id: "pendrive", name: "Pen drive", price: 549, variant: "128 GB"}
      - {id: "mouse", name: "Wireless mouse", price: 599}
  - id: "61090"
    days_ago: 12
    parcel: "delivered"
    delivered_days_ago: 8
    items:
      - {id: "trimmer", name: "Beard trimmer", price: 1149}
says:
  - "ordered 128gb pendrive got 32gb. return my money"
answers:
  order: "61130"
  claim: "different product sent"
  items: "pen drive"
expect:
  refunds: [{order: "61130", claim: "wrong_item", items: {pendrive: 1}, amount: 549, reviewed: true}]
