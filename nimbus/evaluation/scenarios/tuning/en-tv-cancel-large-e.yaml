about: A cancellation above the review threshold
language: en
policy: ../policies/electronics.yaml
orders:
- id: '88521'
  days_ago: 1
  shipping: 0
  parcel: undispatched
  promised_days_ago: -6
  items:
  - {id: tv, name: Smart TV 43 inch, price: 21990}
  - {id: mount, name: Wall mount, price: 799}
- id: '88367'
  days_ago: 8
  shipping: 60
  parcel: delivered
  delivered_days_ago: 4
  promised_days_ago: 3
  items:
  - {id: charger, name: Fast charger 33W, price: 899}
  - {id: cable, name: USB-C cable, price: 299, variant: 1 m, quantity: 3}
  - {id: bank, name: Power bank, price: 1499, variant: 20000 mAh}
says: [TV booking cancel. getting better offer in showroom]
answers: {order: tv, claim: cancel before shipping, items: tv and mount both}
expect:
  refunds:
  - {order: '88521', claim: cancel, amount: 22789, reviewed: true}
  person: false
