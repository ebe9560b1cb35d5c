about: "Returns all but one item, with one fee"
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: "3764"
    days_ago: 7
    shipping: 59
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "top", name: "Crop top", price: 599, variant: "Pink / S"}
      - {id: "skirt", name: "Pleated skirt", price: 899, variant: "Navy / S"}
      - {id: "scarf", name: "Wool scarf", price: 449}
  - id: "3801"
    days_ago: 1
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "flats", name: "Ballet flats", price: 799}
says:
  - "3764 me scarf chhodke baki dono return krne h, mujhpe jach nhi rhe"
answers:
  order: "3764"
  claim: "pasand nhi aaye"
  items: "top aur skirt"
expect:
  refunds:
    - {order: "3764", claim: "unwanted", amount: 1448, items: {top: 1, skirt: 1}}
  person: false
