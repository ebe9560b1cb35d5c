about: "A cancellation above the review threshold"
language: hi
policy: ../policies/electronics.yaml
orders:
  - id: "6053"
    days_ago: 1
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "monitor", name: "LED monitor", price: 8499, variant: "24 inch"}
  - id: "6049"
    days_ago: 2
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "lamp", name: "Desk lamp", price: 699}
says:
  - "मॉनिटर का ऑर्डर निरस्त कर दें अब जरूरत नहीं रही"
answers:
  order: "8499 वाला"
  claim: "ऑर्डर कैंसिल करना है"
  items: "मॉनिटर"
expect:
  refunds:
    - {order: "6053", claim: "cancel", amount: 8499, reviewed: true}
  person: false
