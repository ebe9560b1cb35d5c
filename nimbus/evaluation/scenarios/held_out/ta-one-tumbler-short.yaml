about: "One unit of four is missing"
language: ta
policy: ../policies/home.yaml
orders:
  - id: "9038"
    days_ago: 6
    shipping: 40
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "tumbler", name: "Steel tumbler", price: 130, quantity: 4}
      - {id: "filter", name: "Coffee filter", price: 540}
  - id: "8915"
    days_ago: 22
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 18
    items:
      - {id: "lamp", name: "Brass lamp", price: 1350}
says:
  - ["4 டம்ளர் ஆர்டர் பண்ணேன் 3 தான் இருக்கு", "வராத ஒன்னுக்கு பணம் தாங்க"]
answers:
  order: "9038"
  claim: "ஒரு பொருள் குறையுது"
  items: "ஒரு டம்ளர்"
expect:
  refunds:
    - {order: "9038", claim: "missing_item", amount: 130, items: {tumbler: 1}}
  person: false
