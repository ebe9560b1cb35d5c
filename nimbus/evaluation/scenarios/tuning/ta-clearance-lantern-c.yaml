about: A clearance item cannot be returned
language: ta
policy: ../policies/home.yaml
orders:
- id: '6601'
  days_ago: 8
  parcel: delivered
  delivered_days_ago: 4
  items:
  - id: lantern
    name: Hanging lantern
    price: 540
    tags:
    - clearance
  - id: diya
    name: Brass diya
    price: 890
- id: '6660'
  days_ago: 1
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: mat
    name: Yoga mat
    price: 699
says:
- 540 ரூபா lantern பிடிக்கல ரிட்டர்ன் எடுத்துக்கோங்க
answers:
  order: '6601'
  claim: நல்லாதான் இருக்கு எனக்கு பிடிக்கல
  items: lantern மட்டும்
  offer: வேண்டாம் விடுங்க
expect:
  declined: true
  person: false
