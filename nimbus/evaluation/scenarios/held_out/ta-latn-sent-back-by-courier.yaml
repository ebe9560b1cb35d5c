about: "A parcel returned to the shop is paid in full"
language: ta
policy: ../policies/home.yaml
orders:
  - id: "6916"
    days_ago: 13
    shipping: 80
    parcel: "returned"
    promised_days_ago: 6
    items:
      - {id: "casserole", name: "Casserole set", price: 1380}
      - {id: "flask", name: "Steel flask", price: 720}
  - id: "6980"
    days_ago: 7
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "broom", name: "Broom", price: 180}
says:
  - "6916 enaku varave illa courier karan thirupi anupitanam. ini venam full amount thirupi podunga"
answers:
  order: "6916"
  claim: "parcel kaiku varala"
  items: "ellame"
expect:
  refunds:
    - {order: "6916", claim: "not_received", amount: 2180}
  person: false
