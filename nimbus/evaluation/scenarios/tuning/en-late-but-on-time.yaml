about: A claim of lateness that the dates contradict
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2903"
    days_ago: 8
    shipping: 79
    parcel: delivered
    delivered_days_ago: 3
    promised_days_ago: 2
    items:
      - {id: hoodie, name: Fleece hoodie, variant: Grey / L, price: 1349}
      - {id: track, name: Track pants, variant: Navy / XL, price: 749}
  - id: "2950"
    days_ago: 0
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
says:
  - "order 2903 was delivered late, give back my delivery charge"
answers:
  order: "2903"
  claim: "came late"
  items: "full order"
expect:
  refunds: []
  declined: true
  person: either
