about: "Withdraws a return that awaits the goods"
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: "8357"
    days_ago: 7
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 3
    earlier_refund: {claim: "unwanted", items: {blazer: 1}}
    items:
      - {id: "blazer", name: "Formal blazer", price: 2899, variant: "Charcoal / 40"}
      - {id: "tie", name: "Silk tie", price: 449}
  - id: "8402"
    days_ago: 1
    shipping: 0
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "shirt", name: "Oxford shirt", price: 999}
says:
  - ["blazer ka return dala tha maine", "tailor se fit karwa lia ab rakhunga", "wo refund request hata do"]
answers:
  order: "blazer wala 8357"
  claim: "refund request wapas leni h"
  items: "blazer"
expect:
  person: false
