about: "A recorded double charge"
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: "9146"
    days_ago: 8
    shipping: 70
    parcel: "delivered"
    delivered_days_ago: 4
    payment: "twice"
    items:
      - {id: "cooker", name: "Pressure cooker", price: 1850, variant: "5 L"}
      - {id: "ladle", name: "Steel ladle", price: 150}
  - id: "9020"
    days_ago: 20
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 16
    items:
      - {id: "towel", name: "Bath towel", price: 450, quantity: 2}
says:
  - "cooker ke order pe gpay se 2070 do baar kat gye, statement me 2 entry h"
answers:
  order: "9146"
  claim: "ek order ka 2 bar payment kata"
expect:
  refunds:
    - {order: "9146", claim: "charged_twice", amount: 2070}
  person: false
