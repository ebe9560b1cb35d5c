about: A lost parcel is paid in full, with shipping
language: en
policy: ../policies/home.yaml
orders:
  - id: "5613"
    days_ago: 15
    shipping: 99
    parcel: lost
    promised_days_ago: 8
    items:
      - {id: cooker, name: Pressure cooker, variant: 3 litre, price: 1850}
      - {id: tawa, name: Cast iron tawa, price: 920}
  - id: "5655"
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: mug, name: Ceramic mug, variant: Teal, price: 220, quantity: 4}
says:
  - "See I have been waiting 2 weeks now for the cooker and tawa, daily I am asking watchman, courier number is always switched off, we shifted to new flat and are eating outside because of this. Nothing has come till date. Enough, just return my money"
answers:
  order: "cooker order"
  claim: "never came"
  items: "both"
expect:
  refunds:
    - {order: "5613", claim: not_received, amount: 2869}
