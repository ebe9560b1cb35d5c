about: A late order gets its shipping back
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '3438'
    days_ago: 9
    shipping: 79
    parcel: delivered
    delivered_days_ago: 1
    promised_days_ago: 4
    items:
      - {id: kurta, name: Festive kurta, variant: Gold / L, price: 1399}
      - {id: veshti, name: Silk dhoti, price: 999}
  - id: '3310'
    days_ago: 14
    shipping: 49
    parcel: delivered
    delivered_days_ago: 10
    promised_days_ago: 9
    items:
      - {id: socks, name: Ankle socks, price: 149}
says:
  - kurta order sonna date ah vida 3 naal late ah vandhuchu. delivery charge aachum thirupi thanga
answers:
  order: nethu vandhadhu
  claim: late delivery
  items: full order
expect:
  refunds:
    - {order: '3438', claim: late, amount: 79}
