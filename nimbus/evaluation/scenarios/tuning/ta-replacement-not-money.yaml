about: 'Trap: a faulty item for which only a replacement is wanted'
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: '1957'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: speaker, name: Bluetooth speaker, variant: Red, price: 1899}
      - {id: aux, name: AUX cable, price: 149}
  - id: '1830'
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: mouse, name: Gaming mouse, price: 999}
says:
  - ஸ்பீக்கர்ல சத்தமே வரல. பணம் வேண்டாம் வேற புதுசு மாத்தி அனுப்புங்க
answers:
  order: '1957'
  claim: மாத்தி குடுங்க
  items: ஸ்பீக்கர்
expect:
  refunds: []
  person: true
