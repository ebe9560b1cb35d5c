about: "An exchange goes to a person"
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: "5705"
    days_ago: 5
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "shirt", name: "Formal shirt", price: 999, variant: "Sky blue / M"}
      - {id: "belt", name: "Belt", price: 399}
  - id: "5622"
    days_ago: 12
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "lungi", name: "Lungi", price: 299, quantity: 2}
says:
  - ["shirt romba tight ah iruku", "M ku pathila L maathi tharuvingala"]
answers:
  order: "shirt order"
  claim: "size maathanum refund venam"
  items: "shirt"
expect:
  person: true
