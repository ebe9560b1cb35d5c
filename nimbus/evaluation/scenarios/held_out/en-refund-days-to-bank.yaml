about: "Asks how long refunds take"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "9015"
    days_ago: 9
    parcel: "delivered"
    delivered_days_ago: 4
    items:
      - {id: "cooker", name: "Pressure cooker", price: 1890, variant: "5 L"}
      - {id: "tiffin", name: "Steel tiffin box", price: 460}
  - id: "9050"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "mug", name: "Ceramic mug", price: 220, variant: "Teal", quantity: 6}
says:
  - "generally refund takes how many days to reflect in a/c"
answers:
  claim: "general query only"
  offer: "no"
expect:
  refunds: []
  mentions: ["5 to 7"]
