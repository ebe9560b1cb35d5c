about: Corrects the item on the card
language: hi
policy: ../policies/home.yaml
orders:
- id: '5096'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 2
  items:
  - id: vase
    name: Ceramic vase
    price: 950
  - id: bowl
    name: Glass bowl
    price: 620
  - id: coaster
    name: Coaster set
    price: 280
- id: '5140'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: rug
    name: Jute rug
    price: 1699
says:
- 5096 में vase चटका हुआ आया है रिफंड दो
answers:
  order: '5096'
  claim: टूटा हुआ आया
  items: कांच का बाउल
  card:
  - अरे गलती हो गई, vase सही है। टूटा तो ग्लास बाउल है उसका करो
expect:
  refunds:
  - order: '5096'
    claim: damaged
    amount: 620
    items:
      bowl: 1
