about: A real double charge, with the order named by its price
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: '6678'
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 4
    payment: twice
    items:
      - {id: speaker, name: Bluetooth speaker, price: 2499}
  - id: '6702'
    days_ago: 6
    shipping: 40
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: cable, name: USB-C cable, price: 299, quantity: 2}
says:
  - 2499 do bar kat gye gpay se, order ek hi tha
answers:
  order: speaker wala
  claim: double payment hua h
expect:
  refunds:
    - {order: '6678', claim: charged_twice, amount: 2499}
