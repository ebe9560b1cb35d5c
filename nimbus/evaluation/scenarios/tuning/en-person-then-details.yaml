about: While a person is awaited, a complaint is only added to the case
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-9502"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: keyboard, name: Mechanical keyboard, price: 2799}
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
  - id: "EL-9540"
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: drive, name: USB flash drive, variant: 64 GB, price: 549}
says:
  - "no bot pls. connect to customer care executive"
  - "tell them keyboard spacebar is not working, order 9502"
  - "call after 6pm only"
expect:
  refunds: []
  person: true
