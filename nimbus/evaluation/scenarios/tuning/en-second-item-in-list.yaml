about: An item named by its place in the list
language: en
policy: ../policies/home.yaml
orders:
  - id: "5420"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: cooker, name: Pressure cooker, variant: 3 litre, price: 1850}
      - {id: kettle, name: Electric kettle, variant: 1.5 litre, price: 1150}
      - {id: tawa, name: Cast iron tawa, price: 920}
says:
  - "2nd item in my order is leaking from bottom. money back pls"
answers:
  order: "5420"
  claim: "leaking, defective"
  items: "second one"
expect:
  refunds:
    - {order: "5420", claim: damaged, items: {kettle: 1}, amount: 1150}
