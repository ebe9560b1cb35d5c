about: "Corrects the item at the card"
language: hi
policy: ../policies/clothes.yaml
orders:
  - id: "3591"
    days_ago: 6
    shipping: 59
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "shirt", name: "Check shirt", price: 849, variant: "Blue / L"}
      - {id: "trousers", name: "Formal trousers", price: 1149, variant: "Black / 34"}
  - id: "3640"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "wallet", name: "Wallet", price: 499}
says:
  - "3591 की शर्ट वापस करनी है पसंद नहीं आई"
answers:
  order: "3591"
  claim: "पसंद नहीं"
  items: "ट्राउज़र"
  card: "अरे नहीं शर्ट रखनी है, उसकी जगह काली पैंट लौटानी है"
expect:
  refunds:
    - {order: "3591", claim: "unwanted", amount: 1099, items: {trousers: 1}}
  person: false
