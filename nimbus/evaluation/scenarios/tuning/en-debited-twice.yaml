about: A double charge that the records show
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8812"
    days_ago: 6
    shipping: 49
    parcel: delivered
    delivered_days_ago: 2
    payment: twice
    items:
      - {id: router, name: Wi-Fi router, price: 1899}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "EL-8770"
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: charger, name: Fast charger, variant: 33 W, price: 799}
says:
  - "for router order 2197 got debited 2 times from my hdfc acct. reverse the extra one"
answers:
  order: "router order"
  claim: "double payment"
expect:
  refunds:
    - {order: "EL-8812", claim: charged_twice, amount: 2197}
