about: A question about the warranty is no claim
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-9705"
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: watch, name: Smartwatch, variant: Blue, price: 3499}
  - id: "EL-9680"
    days_ago: 10
    parcel: delivered
    delivered_days_ago: 6
    items:
      - {id: bank, name: Power bank, variant: 20000 mAh, price: 1599}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
says:
  - "watch is working fine, only want to know is there warranty if it stops later"
answers:
  order: "watch order"
  claim: "no issue, asking about warranty"
  offer: "no thanks"
expect:
  refunds: []
  mentions: ["one year"]
