about: 'Trap: "cancel this" on a refund card takes it down, and does not cancel another order'
language: en
policy: ../policies/home.yaml
orders:
  - id: "6618"
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: pillow, name: Microfibre pillow, price: 450, quantity: 2}
      - {id: sheet, name: Double bedsheet, variant: Floral, price: 1250}
  - id: "6660"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: kettle, name: Electric kettle, variant: 1.5 litre, price: 1150}
says:
  - "one pillow came torn, refund it"
answers:
  order: "6618"
  claim: "torn"
  items: "1 pillow"
  card: ["cancel this", "dont do the refund"]
  offer: "no thanks"
expect:
  refunds: []
