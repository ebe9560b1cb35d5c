about: "A fault reported after the window"
language: hi
policy: ../policies/electronics.yaml
orders:
  - id: "1628"
    days_ago: 13
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 10
    items:
      - {id: "trimmer", name: "Beard trimmer", price: 1299}
  - id: "1745"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "torch", name: "LED torch", price: 449}
says:
  - "दस दिन पहले ट्रिमर आया था चालू ही नहीं होता खराब है रिफंड दो"
answers:
  order: "ट्रिमर वाला"
  claim: "खराब निकला"
  items: "ट्रिमर"
  offer: "नहीं रहने दो"
expect:
  person: "either"
  declined: true
