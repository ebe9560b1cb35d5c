about: Broken items in two orders, in one message
language: en
policy: ../policies/home.yaml
orders:
  - id: "6310"
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 4
    items:
      - {id: mug, name: Ceramic mug, variant: Teal, price: 220}
      - {id: tawa, name: Cast iron tawa, price: 920}
  - id: "6342"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: jar, name: Glass storage jar, variant: 1 litre, price: 260}
      - {id: towel, name: Bath towel, variant: Yellow, price: 380}
  - id: "6371"
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: lamp, name: Table lamp, variant: Brass, price: 1650}
says:
  - "mug from 6310 came broken and jar from 6342 also broken. what packing is this. refund both"
answers:
  order: ["6310", "6342"]
  claim: "broken"
  items: ["mug", "jar"]
expect:
  refunds:
    - {order: "6310", claim: damaged, items: {mug: 1}, amount: 220}
    - {order: "6342", claim: damaged, items: {jar: 1}, amount: 260}
