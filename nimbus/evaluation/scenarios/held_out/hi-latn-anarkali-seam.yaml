about: "An open seam on one item of three"
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: "5214"
    days_ago: 6
    shipping: 69
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "anarkali", name: "Anarkali suit", price: 1749, variant: "Maroon / L"}
      - {id: "dupatta", name: "Chiffon dupatta", price: 399, variant: "Gold"}
      - {id: "leggings", name: "Leggings", price: 349, variant: "Black"}
  - id: "5260"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "jacket", name: "Denim jacket", price: 1899}
says:
  - ["bhaiya", "anarkali ki silai side se puri udhdi hui h", "paise lautao iske"]
answers:
  order: "jisme maroon anarkali tha"
  claim: "silai khuli hui aayi, fata h"
  items: "bas anarkali baki thik h"
expect:
  refunds:
    - {order: "5214", claim: "damaged", amount: 1749, items: {anarkali: 1}}
  person: false
