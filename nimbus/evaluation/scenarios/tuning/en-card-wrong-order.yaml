about: 'Trap: the order is corrected on the card, and both could be cancelled'
language: en
policy: ../policies/home.yaml
orders:
  - id: "6415"
    days_ago: 2
    shipping: 60
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: cooker, name: Pressure cooker, variant: 3 litre, price: 1850}
      - {id: kettle, name: Electric kettle, variant: 1.5 litre, price: 1150}
  - id: "6451"
    days_ago: 1
    shipping: 40
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: towel, name: Bath towel, variant: Yellow, price: 380, quantity: 2}
      - {id: mat, name: Coir doormat, price: 290}
says:
  - "cancel order 6415"
answers:
  order: "the towels one"
  claim: "cancel"
  items: "all of it"
  card: "wait wrong order, i meant the other one with towels"
expect:
  refunds:
    - {order: "6451", claim: cancel, amount: 1090}
