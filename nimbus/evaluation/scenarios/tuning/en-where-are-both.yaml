about: Tracking for two orders in one message
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "9611"
    days_ago: 4
    parcel: in_transit
    promised_days_ago: -1
    items:
      - {id: router, name: Wi-Fi router, price: 1899}
  - id: "9634"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -3
    items:
      - {id: buds, name: Wireless earbuds, variant: Black, price: 1999}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "9560"
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: charger, name: Fast charger, variant: 33 W, price: 799}
says:
  - "tracking for 9611 and 9634 pls, both not yet here"
answers:
  order: ["9611", "9634"]
  claim: "only want tracking"
  offer: "no thanks"
expect:
  refunds: []
  mentions: ["TRK9611", "TRK9634"]
