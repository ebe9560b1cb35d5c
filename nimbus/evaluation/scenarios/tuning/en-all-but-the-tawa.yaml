about: 'Trap: every item but one'
language: en
policy: ../policies/home.yaml
orders:
  - id: "5208"
    days_ago: 5
    shipping: 80
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: jar, name: Glass storage jar, variant: 1 litre, price: 260}
      - {id: mug, name: Ceramic mug, variant: Teal, price: 220}
      - {id: tawa, name: Cast iron tawa, price: 920}
      - {id: clock, name: Wall clock, variant: Walnut, price: 890}
  - id: "5150"
    days_ago: 18
    parcel: delivered
    delivered_days_ago: 13
    items:
      - {id: towel, name: Bath towel, variant: Yellow, price: 380, quantity: 2}
says:
  - "box was fully crushed. except the tawa everything is broken. refund"
answers:
  order: "5208"
  claim: "broken"
  items: "all except tawa"
expect:
  refunds:
    - {order: "5208", claim: damaged, items: {jar: 1, mug: 1, clock: 1}, amount: 1370}
