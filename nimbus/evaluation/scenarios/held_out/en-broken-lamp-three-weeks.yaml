about: "Damage outside the window"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "9720"
    days_ago: 25
    parcel: "delivered"
    delivered_days_ago: 20
    items:
      - {id: "lamp", name: "Table lamp", price: 1320}
      - {id: "diya", name: "Brass diya", price: 540}
  - id: "9790"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "pillow", name: "Fibre pillow", price: 410, quantity: 2}
says:
  - "opened lamp box today its broken inside. refund"
answers:
  order: "9720"
  claim: "broken"
  items: "lamp"
  offer: "no forget it"
expect:
  refunds: []
  declined: true
  person: "either"
