about: "The number of units comes only when asked"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "7212"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "jar", name: "Glass jar", price: 180, variant: "1 L", quantity: 4}
      - {id: "tiffin", name: "Steel tiffin box", price: 460}
  - id: "7170"
    days_ago: 22
    parcel: "delivered"
    delivered_days_ago: 17
    items:
      - {id: "clock", name: "Wall clock", price: 870}
says:
  - "some of the glass jars came cracked"
  - "3 jars. refund pls"
answers:
  order: "7212"
  claim: "cracked"
  items: "3 jars"
  card: "3 jars are cracked, 1 is fine"
expect:
  refunds: [{order: "7212", claim: "damaged", items: {jar: 3}, amount: 540}]
