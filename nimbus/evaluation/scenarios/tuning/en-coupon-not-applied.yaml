about: A claim of another kind goes to a person
language: en
policy: ../policies/home.yaml
orders:
  - id: "7311"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: cooker, name: Pressure cooker, variant: 3 litre, price: 1850}
      - {id: towel, name: Bath towel, variant: Yellow, price: 380}
  - id: "7350"
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: mat, name: Coir doormat, price: 290}
says:
  - "diwali coupon didnt get applied on cooker order, items r all fine. refund the discount amount"
answers:
  order: "7311"
  claim: "other reason, coupon not applied"
  items: "no item problem"
expect:
  refunds: []
  person: true
