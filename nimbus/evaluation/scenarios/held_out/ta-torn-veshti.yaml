about: "A torn item of two"
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: "4617"
    days_ago: 5
    shipping: 60
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "veshti", name: "Cotton veshti", price: 780, variant: "White"}
      - {id: "shirt", name: "Silk shirt", price: 1450, variant: "Sandal / 42"}
  - id: "4680"
    days_ago: 1
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "towel", name: "Cotton towel", price: 199, quantity: 2}
says:
  - ["வணக்கம்", "வேஷ்டி ஓரத்துல கிழிஞ்சு வந்திருக்கு", "அதுக்கான காசு திருப்பி குடுங்க"]
answers:
  order: "வேஷ்டி வாங்கின ஆர்டர்"
  claim: "கிழிஞ்சிருக்கு"
  items: "வேஷ்டி மட்டும்"
expect:
  refunds:
    - {order: "4617", claim: "damaged", amount: 780, items: {veshti: 1}}
  person: false
