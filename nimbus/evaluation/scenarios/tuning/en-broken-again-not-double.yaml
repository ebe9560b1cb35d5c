about: 'Trap: "again" and "second time" are not a double charge'
language: en
policy: ../policies/home.yaml
orders:
  - id: "7012"
    days_ago: 4
    shipping: 50
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: jar, name: Glass storage jar, variant: 1 litre, price: 260, quantity: 2}
      - {id: cooker, name: Pressure cooker, variant: 3 litre, price: 1850}
  - id: "6960"
    days_ago: 24
    parcel: delivered
    delivered_days_ago: 19
    items:
      - {id: plate, name: Stoneware dinner plate, price: 340, quantity: 4}
says:
  - "again same story, second time with u people. yesterdays parcel one jar broken. refund that"
answers:
  order: "yesterdays delivery"
  claim: "broken"
  items: "one jar"
expect:
  refunds:
    - {order: "7012", claim: damaged, items: {jar: 1}, amount: 260}
