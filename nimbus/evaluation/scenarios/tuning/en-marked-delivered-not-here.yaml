about: Not received, but marked delivered
language: en
policy: ../policies/home.yaml
orders:
- id: '6374'
  days_ago: 6
  shipping: 79
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
  - id: pillow
    name: Pillow
    price: 450
    quantity: 2
    tags: [regular]
- id: '6201'
  days_ago: 22
  shipping: 0
  parcel: delivered
  delivered_days_ago: 17
  promised_days_ago: 16
  items:
  - id: pan
    name: Frying pan
    variant: 26 cm
    price: 1150
    tags: [regular]
says:
- [got sms saying deliverd yesterday, nobody came, checked with watchman also nothing]
answers: {order: bedsheet and pillows, claim: didnt get the parcel, items: whole parcel}
expect:
  refunds:
  - {order: '6374', claim: not_received, amount: 1969, reviewed: true}
