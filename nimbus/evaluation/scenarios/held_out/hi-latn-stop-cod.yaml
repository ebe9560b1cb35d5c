about: "Stops an unpaid cash order"
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: "6120"
    days_ago: 0
    shipping: 49
    parcel: "undispatched"
    promised_days_ago: -5
    payment: "unpaid"
    items:
      - {id: "hoodie", name: "Fleece hoodie", price: 1199, variant: "Grey / XL"}
      - {id: "cap", name: "Baseball cap", price: 299}
  - id: "6011"
    days_ago: 10
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 6
    items:
      - {id: "jeans", name: "Slim jeans", price: 1399}
says:
  - ["aaj cod pe hoodie dala tha", "wo order rok do", "nhi lena ab"]
answers:
  order: "6120"
  claim: "cancel"
  items: "dono cheez"
expect:
  person: false
  cancelling: ["6120"]
