about: 'Trap: two shirts differ by colour, and the good one is named first'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2305"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: shirt-blue, name: Linen shirt, variant: Blue / 40, price: 1199}
      - {id: shirt-white, name: Linen shirt, variant: White / 40, price: 1099}
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
  - id: "2331"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: track, name: Track pants, variant: Navy / XL, price: 749}
says:
  - "blue shirt is ok, the white one has a big hole in back side. want money back for that"
answers:
  order: "shirts order"
  claim: "hole in it"
  items: "white one"
expect:
  refunds:
    - {order: "2305", claim: damaged, items: {shirt-white: 1}, amount: 1099}
