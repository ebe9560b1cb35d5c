about: 'Trap: words for damage appear only to be denied'
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8405"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: watch, name: Smartwatch, variant: Blue, price: 3499}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "EL-8444"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
says:
  - "watch is not damaged or defective or anything, i just got same one as gift so dont need. refund pls"
answers:
  order: "watch order"
  claim: "dont need it"
  items: "watch"
expect:
  refunds: []
  declined: true
  person: either
