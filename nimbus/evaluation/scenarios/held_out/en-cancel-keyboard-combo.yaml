about: "Cancel under the review threshold"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61623"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    shipping: 50
    items:
      - {id: "keyboard", name: "Mechanical keyboard", price: 2599}
      - {id: "mouse", name: "Wireless mouse", price: 599}
  - id: "61600"
    days_ago: 3
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "earbuds", name: "Wireless earbuds", price: 1799, variant: "Black"}
says:
  - "keybord mouse order cancel asap"
answers:
  order: "keyboard one"
  claim: "cancel"
  items: "both"
expect:
  refunds: [{order: "61623", claim: "cancel", amount: 3248}]
