about: 'Trap: money gone with no order, while an older order has the same total'
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-9008"
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 4
    items:
      - {id: bank, name: Power bank, variant: 20000 mAh, price: 1599}
  - id: "EL-8975"
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
says:
  - ["tried to buy one more powerbank just now", "gpay shows 1599 debited", "but page hanged and no order created", "where is my money"]
answers:
  order: "there is no order id, it didnt get placed"
  claim: "money cut but no order"
expect:
  refunds: []
  person: true
