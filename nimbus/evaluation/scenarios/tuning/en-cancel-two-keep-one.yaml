about: Two orders are cancelled, one of them unpaid, and a third is kept
language: en
policy: ../policies/home.yaml
orders:
  - id: "7101"
    days_ago: 2
    shipping: 50
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: lamp, name: Table lamp, variant: Brass, price: 1650}
  - id: "7108"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    payment: unpaid
    items:
      - {id: mug, name: Ceramic mug, variant: Teal, price: 220, quantity: 2}
      - {id: jar, name: Glass storage jar, variant: 1 litre, price: 260}
  - id: "7115"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: mixer, name: Mixer grinder, variant: 750 W, price: 5600}
says:
  - "cancel 7101 and 7108. dont touch 7115 that one i need"
answers:
  order: ["7101", "7108"]
  claim: "cancel"
  items: "everything"
expect:
  refunds:
    - {order: "7101", claim: cancel, amount: 1700}
  cancelling: ["7108"]
