about: A double charge with evidence
language: en
policy: ../policies/electronics.yaml
orders:
- id: '61773'
  days_ago: 8
  shipping: 49
  parcel: delivered
  delivered_days_ago: 4
  promised_days_ago: 3
  payment: twice
  items:
  - id: powerbank
    name: Power bank
    variant: 20000 mAh
    price: 1499
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
- id: '61520'
  days_ago: 22
  shipping: 0
  parcel: delivered
  delivered_days_ago: 18
  promised_days_ago: 17
  items:
  - id: trimmer
    name: Beard trimmer
    price: 1199
    tags: [regular]
says: [2046 debited 2 times frm my hdfc acct for the powerbank order]
answers: {order: the 2046 one, claim: paid two times}
expect:
  refunds:
  - {order: '61773', claim: charged_twice, amount: 2046}
