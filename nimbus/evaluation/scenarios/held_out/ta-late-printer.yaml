about: "Lateness is declined by rule"
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: "2861"
    days_ago: 11
    shipping: 100
    parcel: "delivered"
    delivered_days_ago: 2
    promised_days_ago: 5
    items:
      - {id: "printer", name: "Inkjet printer", price: 4600}
      - {id: "paper", name: "A4 paper", price: 320}
  - id: "2934"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "ink", name: "Ink cartridge", price: 850}
says:
  - "பிரிண்டர் மூணு நாள் தாமதமா வந்துச்சு. லேட் ஆனதுக்கு பணம் திருப்பி தரணும்"
answers:
  order: "2861"
  claim: "டெலிவரி லேட்"
  items: "முழு ஆர்டர்"
  offer: "வேண்டாம்"
expect:
  person: "either"
  declined: true
