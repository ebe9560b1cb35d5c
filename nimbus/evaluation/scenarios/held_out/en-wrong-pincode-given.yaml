about: "Address correction goes to a person"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "9230"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "bedsheet", name: "Cotton bedsheet", price: 1150, variant: "King / Indigo"}
      - {id: "curtain", name: "Door curtain", price: 640, variant: "Cream", quantity: 4}
  - id: "9190"
    days_ago: 13
    parcel: "delivered"
    delivered_days_ago: 8
    items:
      - {id: "kettle", name: "Electric kettle", price: 1080}
says:
  - "pincode wrong in 9230. it shd be 500072 flat 304. pls update"
answers:
  order: "9230"
  claim: "address correction"
expect:
  refunds: []
  person: true
