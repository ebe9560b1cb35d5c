about: "Missing item is reviewed"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61244"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "powerbank", name: "Power bank", price: 1399, variant: "20000 mAh"}
      - {id: "charger", name: "Fast charger 33W", price: 849}
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
  - id: "61290"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "speaker", name: "Bluetooth speaker", price: 2199, variant: "Red"}
says:
  - "powerbank n cables came. charger whr?? not in box"
  - "refund for that then"
answers:
  order: "61244"
  claim: "item missing"
  items: "charger"
expect:
  refunds: [{order: "61244", claim: "missing_item", items: {charger: 1}, amount: 849, reviewed: true}]
