about: "Everything but one item is broken"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8821"
    days_ago: 4
    parcel: "delivered"
    delivered_days_ago: 1
    shipping: 90
    items:
      - {id: "clock", name: "Wall clock", price: 870}
      - {id: "lamp", name: "Table lamp", price: 1320}
      - {id: "tiffin", name: "Steel tiffin box", price: 460}
  - id: "8770"
    days_ago: 21
    parcel: "delivered"
    delivered_days_ago: 16
    items:
      - {id: "bedsheet", name: "Cotton bedsheet", price: 1150, variant: "King / Indigo"}
says:
  - ["box came fully crushed", "except tiffin everything broken", "refund"]
answers:
  order: "yesterday delivered one"
  claim: "broken"
  items: "clock and lamp"
expect:
  refunds: [{order: "8821", claim: "damaged", items: {clock: 1, lamp: 1}, amount: 2190}]
