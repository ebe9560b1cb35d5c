about: "Item named by place in the list"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "9563"
    days_ago: 9
    parcel: "delivered"
    delivered_days_ago: 4
    items:
      - {id: "cooker", name: "Pressure cooker", price: 1890, variant: "5 L"}
      - {id: "tawa", name: "Dosa tawa", price: 760}
      - {id: "tiffin", name: "Steel tiffin box", price: 460}
  - id: "9600"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "lamp", name: "Table lamp", price: 1320}
says:
  - "order 9563 2nd item return. already having one at home"
answers:
  order: "9563"
  claim: "not needed"
  items: "second one, tawa"
expect:
  refunds: [{order: "9563", claim: "unwanted", items: {tawa: 1}, amount: 760}]
