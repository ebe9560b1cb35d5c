about: A faulty item above the trust limit is reviewed
language: hi
policy: ../policies/home.yaml
orders:
- id: '5023'
  days_ago: 8
  shipping: 0
  parcel: delivered
  delivered_days_ago: 4
  promised_days_ago: 3
  items:
  - id: mixer
    name: Mixer grinder
    variant: 750 W
    price: 5490
    tags: [regular]
  - id: flask
    name: Steel flask
    price: 860
    tags: [regular]
- id: '5111'
  days_ago: 2
  shipping: 79
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
says:
- [नमस्ते, मिक्सी चालू ही नहीं होती, रिफंड कीजिए]
answers: {order: '5023', claim: खराब है, items: मिक्सी}
expect:
  refunds:
  - order: '5023'
    claim: damaged
    items: {mixer: 1}
    amount: 5490
    reviewed: true
