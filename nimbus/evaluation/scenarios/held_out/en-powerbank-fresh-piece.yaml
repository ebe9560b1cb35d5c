about: "Wants a replacement"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "62455"
    days_ago: 4
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "powerbank", name: "Power bank", price: 1399, variant: "20000 mAh"}
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
  - id: "62470"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "router", name: "WiFi router", price: 1899}
says:
  - "power bank not charging. i dont want refund send new piece"
answers:
  order: "62455"
  claim: "need replacement"
  items: "power bank"
  card: "no refund. replacement only"
expect:
  refunds: []
  person: true
