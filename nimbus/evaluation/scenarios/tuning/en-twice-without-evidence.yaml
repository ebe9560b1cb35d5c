about: 'Trap: a double charge that the records do not show'
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8903"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: speaker, name: Bluetooth speaker, variant: Red, price: 2299}
      - {id: drive, name: USB flash drive, variant: 64 GB, price: 549}
  - id: "EL-8940"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
says:
  - "got 2 debit sms for speaker order so u charged me double. send one back immediately"
answers:
  order: "8903"
  claim: "charged twice"
expect:
  refunds:
    - {order: EL-8903, claim: charged_twice, amount: 2848, reviewed: true}
  person: either
