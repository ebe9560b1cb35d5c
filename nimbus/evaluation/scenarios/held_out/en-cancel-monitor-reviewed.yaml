about: "Cancel above the review threshold"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61701"
    days_ago: 9
    parcel: "delivered"
    delivered_days_ago: 5
    items:
      - {id: "charger", name: "Fast charger 33W", price: 849}
  - id: "61748"
    days_ago: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "monitor", name: "LED monitor", price: 8999, variant: "24 inch"}
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
says:
  - "Kindly cancel my monitor order fully and revert the amount at the earliest"
answers:
  order: "61748"
  claim: "cancellation"
  items: "entire order"
expect:
  refunds: [{order: "61748", claim: "cancel", amount: 9497, reviewed: true}]
