about: Where an order is, when two are on their way
language: ta
policy: ../policies/home.yaml
orders:
  - id: '9612'
    days_ago: 4
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: curtain, name: Blackout curtain, variant: Grey, price: 899, quantity: 2}
  - id: '9650'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -4
    items:
      - {id: cooker, name: Rice cooker, price: 2199}
  - id: '9480'
    days_ago: 20
    parcel: delivered
    delivered_days_ago: 15
    items:
      - {id: mat, name: Bath mat, price: 349}
says:
  - - anna
    - order enga
    - eppo varum
answers:
  order: cooker potadhu
  claim: enga iruku nu theriyanum
expect:
  refunds: []
  mentions: [TRK9650]
