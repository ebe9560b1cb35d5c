about: "Cancelling after dispatch is declined"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "4318"
    days_ago: 3
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "jacket", name: "Nehru jacket", price: 1849, variant: "Beige / 42"}
      - {id: "shirt", name: "Linen shirt", price: 1199, variant: "White / 40"}
  - id: "4270"
    days_ago: 12
    parcel: "delivered"
    delivered_days_ago: 8
    items:
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
says:
  - "cancel ord 4318 function got postponed"
answers:
  order: "4318"
  claim: "want to cancel"
  items: "all"
  offer: "no its ok"
expect:
  refunds: []
  declined: true
  person: "either"
