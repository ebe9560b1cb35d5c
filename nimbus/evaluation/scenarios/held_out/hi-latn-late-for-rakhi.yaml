about: "A late parcel pays the shipping"
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: "2957"
    days_ago: 10
    shipping: 89
    parcel: "delivered"
    delivered_days_ago: 1
    promised_days_ago: 5
    items:
      - {id: "kurta", name: "Silk kurta", price: 1599, variant: "Cream / 40"}
      - {id: "pyjama", name: "Churidar pyjama", price: 549}
  - id: "2902"
    days_ago: 13
    shipping: 49
    parcel: "delivered"
    delivered_days_ago: 9
    promised_days_ago: 8
    items:
      - {id: "belt", name: "Leather belt", price: 499}
says:
  - ["function nikal gya tab jake kurta aaya", "4 din deri se", "rakh rha hu par deri ka kuch to wapas do"]
answers:
  order: "kurte wala"
  claim: "delivery late hui"
  items: "pura parcel hi late tha"
expect:
  refunds:
    - {order: "2957", claim: "late", amount: 89}
  person: false
