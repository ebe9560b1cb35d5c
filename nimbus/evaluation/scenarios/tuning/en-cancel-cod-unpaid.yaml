about: An unpaid cash order is stopped, and nothing is refunded
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3207"
    days_ago: 1
    shipping: 50
    parcel: undispatched
    promised_days_ago: -5
    payment: unpaid
    items:
      - {id: hoodie, name: Fleece hoodie, variant: Grey / L, price: 1349}
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
  - id: "3160"
    days_ago: 9
    parcel: delivered
    delivered_days_ago: 4
    items:
      - {id: shirt-blue, name: Linen shirt, variant: Blue / 40, price: 1199}
says:
  - "hoodie COD order not required now. cancel"
answers:
  order: "3207"
  claim: "cancel order"
  items: "both items"
expect:
  refunds: []
  cancelling: ["3207"]
