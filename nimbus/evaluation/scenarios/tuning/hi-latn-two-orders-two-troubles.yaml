about: 'Trap: one message has a missing item on one order and a cancellation of another'
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: '3620'
    days_ago: 6
    shipping: 50
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: pan, name: Frying pan, price: 1099}
      - {id: spatula, name: Wooden spatula, price: 149}
  - id: '3688'
    days_ago: 1
    shipping: 70
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: iron, name: Steam iron, price: 1599}
  - id: '3655'
    days_ago: 3
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: towel, name: Bath towel, price: 499}
says:
  - 3620 me spatula tha hi nhi dabbe me uske paise do, aur 3688 cancel kr dena
answers:
  order:
    - '3620'
    - '3688'
  claim:
    - spatula missing tha
    - 3688 cancel karna h
  items:
    - spatula
    - pura order
expect:
  refunds:
    - {order: '3620', claim: missing_item, items: {spatula: 1}, amount: 149}
    - {order: '3688', claim: cancel, amount: 1669}
