about: "Colour exchange goes to a person"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "9341"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "bedsheet", name: "Cotton bedsheet", price: 1150, variant: "King / Indigo"}
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
  - id: "9300"
    days_ago: 18
    parcel: "delivered"
    delivered_days_ago: 13
    items:
      - {id: "diya", name: "Brass diya", price: 540}
says:
  - "bedsheet can i xchange with mustard colour same size"
answers:
  order: "9341"
  claim: "exchange"
  items: "bedsheet"
expect:
  refunds: []
  person: true
