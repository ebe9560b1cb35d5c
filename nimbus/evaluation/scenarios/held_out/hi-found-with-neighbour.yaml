about: "Withdraws a reviewed claim"
language: hi
policy: ../policies/electronics.yaml
orders:
  - id: "8927"
    days_ago: 7
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 3
    earlier_refund: {claim: "not_received"}
    items:
      - {id: "phones", name: "Headphones", price: 2250}
  - id: "8990"
    days_ago: 1
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "mouse", name: "Gaming mouse", price: 999}
says:
  - ["हेडफोन का पार्सल पड़ोसी के यहाँ मिल गया", "रिफंड की जो अर्ज़ी डाली थी वो वापस ले लीजिए"]
answers:
  order: "हेडफोन वाला"
  claim: "रिफंड की रिक्वेस्ट हटानी है"
expect:
  person: false
