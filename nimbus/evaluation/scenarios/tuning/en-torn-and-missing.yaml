about: Two claims on one order in one message
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "3714"
    days_ago: 5
    shipping: 49
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: shirt-blue, name: Linen shirt, variant: Blue / 40, price: 1199}
      - {id: belt, name: Leather belt, variant: Brown, price: 499}
      - {id: cap, name: Baseball cap, variant: Black, price: 299}
  - id: "3741"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: track, name: Track pants, variant: Navy / XL, price: 749}
says:
  - "shirt is torn at the collar and the cap was not there in the parcel at all. refund both"
answers:
  order: "3714"
  claim: ["shirt is torn", "cap is missing"]
  items: ["shirt", "cap"]
expect:
  refunds:
    - {order: "3714", claim: damaged, items: {shirt-blue: 1}, amount: 1199}
    - {order: "3714", claim: missing_item, items: {cap: 1}, amount: 299}
