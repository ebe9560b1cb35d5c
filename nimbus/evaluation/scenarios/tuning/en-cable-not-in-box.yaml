about: A missing item beside two that came
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8322"
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: bank, name: Power bank, variant: 20000 mAh, price: 1599}
      - {id: charger, name: Fast charger, variant: 33 W, price: 799}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "EL-8290"
    days_ago: 11
    parcel: delivered
    delivered_days_ago: 7
    items:
      - {id: speaker, name: Bluetooth speaker, variant: Red, price: 2299}
says:
  - "powerbank and charger recd. no cable in box. pls refund that amount"
answers:
  order: "powerbank order"
  claim: "missing"
  items: "cable"
expect:
  refunds:
    - {order: "EL-8322", claim: missing_item, items: {cable: 1}, amount: 249, reviewed: true}
