about: "Two faulty items, one of them a single unit of two"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "63066"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
      - {id: "mouse", name: "Wireless mouse", price: 599}
      - {id: "keyboard", name: "Mechanical keyboard", price: 2599}
  - id: "63010"
    days_ago: 13
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "powerbank", name: "Power bank", price: 1399, variant: "20000 mAh"}
says:
  - "mouse dead and 1 of the 2 cables also not working. keyboard ok. refund for those"
answers:
  order: "63066"
  claim: "faulty"
  items: "mouse and 1 cable"
expect:
  refunds: [{order: "63066", claim: "damaged", items: {mouse: 1, cable: 1}, amount: 848, reviewed: true}]
