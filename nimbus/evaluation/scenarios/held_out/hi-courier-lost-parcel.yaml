about: "A lost parcel is paid in full"
language: hi
policy: ../policies/clothes.yaml
orders:
  - id: "8163"
    days_ago: 11
    shipping: 70
    parcel: "lost"
    promised_days_ago: 4
    items:
      - {id: "sweater", name: "Wool sweater", price: 1350}
      - {id: "muffler", name: "Muffler", price: 380}
  - id: "8201"
    days_ago: 7
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "gloves", name: "Gloves", price: 299}
says:
  - ["स्वेटर वाला पार्सल आज तक नही मिला", "ग्यारह दिन हो गए", "पैसे वापिस करो"]
answers:
  order: "8163"
  claim: "पार्सल मिला ही नहीं"
  items: "पूरा ऑर्डर"
expect:
  refunds:
    - {order: "8163", claim: "not_received", amount: 1800}
  person: false
