about: "Asks where a parcel is"
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: "7952"
    days_ago: 3
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "tablet", name: "Android tablet", price: 10999}
      - {id: "cover", name: "Flip cover", price: 499}
  - id: "7840"
    days_ago: 12
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 8
    items:
      - {id: "plug", name: "Smart plug", price: 799}
says:
  - "டேப்லெட் இப்போ எந்த ஊர்ல இருக்கு எப்ப கைக்கு வரும்"
answers:
  order: "7952"
  claim: "பார்சல் எங்க இருக்குனு தெரியணும்"
expect:
  person: false
  mentions: ["TRK7952"]
