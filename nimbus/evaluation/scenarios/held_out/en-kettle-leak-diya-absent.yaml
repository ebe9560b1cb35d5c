about: "Two claims on one order"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8934"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "kettle", name: "Electric kettle", price: 1080}
      - {id: "diya", name: "Brass diya", price: 540}
      - {id: "tawa", name: "Dosa tawa", price: 760}
  - id: "8970"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "curtain", name: "Door curtain", price: 640, variant: "Cream", quantity: 4}
says:
  - "kettle is leaking and diya was not in the parcel. refund both"
answers:
  order: "8934"
  claim: ["kettle is leaking", "diya missing"]
  items: ["kettle", "diya"]
expect:
  refunds: [{order: "8934", claim: "damaged", items: {kettle: 1}, amount: 1080}, {order: "8934", claim: "missing_item", items: {diya: 1}, amount: 540}]
