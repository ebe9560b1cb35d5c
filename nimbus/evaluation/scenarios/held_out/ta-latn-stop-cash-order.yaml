about: "Stops an unpaid cash order"
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: "4083"
    days_ago: 1
    shipping: 40
    parcel: "undispatched"
    promised_days_ago: -5
    payment: "unpaid"
    items:
      - {id: "band", name: "Fitness band", price: 1899}
  - id: "4026"
    days_ago: 3
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "cable", name: "Aux cable", price: 199}
says:
  - "fitness band cod la potten ipo thevai illa cancel panidunga"
answers:
  order: "4083"
  claim: "order cancel pannanum"
  items: "band"
expect:
  person: false
  cancelling: ["4083"]
