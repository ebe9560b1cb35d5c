about: A late order gets the fixed sum
language: ta
policy: ../policies/home.yaml
orders:
- id: '2826'
  days_ago: 12
  shipping: 0
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 6
  items:
  - id: cooker
    name: Pressure cooker
    variant: 5 L
    price: 2190
    tags: [regular]
  - id: pan
    name: Frying pan
    variant: 26 cm
    price: 1150
    tags: [regular]
- id: '2905'
  days_ago: 1
  shipping: 79
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
says: [குக்கர் சொன்ன தேதிய விட 5 நாள் லேட்டா வந்துச்சு. அதுக்கு இழப்பீடு வேணும்]
answers: {order: குக்கர் ஆர்டர், claim: தாமதமா வந்தது, items: முழு ஆர்டர்}
expect:
  refunds:
  - {order: '2826', claim: late, amount: 100}
