about: "A missing item and a cancellation in one message"
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: "7218"
    days_ago: 6
    shipping: 50
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "sheet", name: "Double bedsheet", price: 1099}
      - {id: "cover", name: "Cushion cover", price: 249, variant: "Mustard"}
  - id: "7266"
    days_ago: 1
    shipping: 60
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "kettle", name: "Electric kettle", price: 1240}
says:
  - "7218 me cushion cover nikla hi nhi packet se uska refund do, aur 7266 kettle wala cancel krdo"
answers:
  order: ["7218", "7266"]
  claim: ["7218 me cushion cover missing h", "7266 cancel krna h"]
  items: ["cushion cover", "kettle"]
expect:
  refunds:
    - {order: "7218", claim: "missing_item", amount: 249, items: {cover: 1}}
    - {order: "7266", claim: "cancel", amount: 1300}
  person: false
