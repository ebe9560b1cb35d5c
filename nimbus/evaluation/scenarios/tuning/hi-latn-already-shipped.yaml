about: A dispatched order cannot be cancelled
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: '8561'
    days_ago: 3
    shipping: 50
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: router, name: WiFi router, price: 1799}
      - {id: lan, name: LAN cable, price: 199}
  - id: '8400'
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: hub, name: USB hub, price: 699}
says:
  - router cancel. local me sasta mil gya
answers:
  order: '8561'
  claim: order cancel karna h
  items: pura
expect:
  refunds: []
  declined: true
  person: either
