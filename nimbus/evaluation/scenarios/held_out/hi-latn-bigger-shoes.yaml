about: "An exchange goes to a person"
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: "7045"
    days_ago: 5
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "shoes", name: "Canvas shoes", price: 1299, variant: "White / 8"}
      - {id: "socks", name: "Sports socks", price: 149, quantity: 2}
  - id: "7090"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "shirt", name: "Linen shirt", price: 1099}
says:
  - ["shoes kaat rhe h pair me", "8 ki jagah 9 number bhej do", "paise nhi chahiye"]
answers:
  order: "shoes wala"
  claim: "size badalna h"
  items: "shoes"
expect:
  person: true
