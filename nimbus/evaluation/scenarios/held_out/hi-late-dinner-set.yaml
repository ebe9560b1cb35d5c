about: "A late parcel pays the fixed sum"
language: hi
policy: ../policies/home.yaml
orders:
  - id: "9461"
    days_ago: 12
    shipping: 99
    parcel: "delivered"
    delivered_days_ago: 2
    promised_days_ago: 6
    items:
      - {id: "dinner", name: "Dinner set", price: 2750}
      - {id: "bowl", name: "Serving bowl", price: 420}
  - id: "9555"
    days_ago: 1
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "apron", name: "Apron", price: 249}
says:
  - "डिनर सेट बताई तारीख से चार दिन बाद पहुंचा। सामान ठीक है पर देरी का हर्जाना मिलना चाहिए"
answers:
  order: "डिनर सेट वाला"
  claim: "देर से आया"
  items: "पूरा ऑर्डर देर से आया"
expect:
  refunds:
    - {order: "9461", claim: "late", amount: 100}
  person: false
