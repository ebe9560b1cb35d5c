about: Status of a refund that is paid
language: hi-latn
policy: ../policies/home.yaml
orders:
- id: '5086'
  days_ago: 9
  shipping: 79
  parcel: delivered
  delivered_days_ago: 5
  promised_days_ago: 4
  earlier_refund:
    claim: damaged
    items: {pan: 1}
  items:
  - id: pan
    name: Frying pan
    variant: 26 cm
    price: 1150
    tags: [regular]
  - id: jar
    name: Glass jar
    variant: 1 L
    price: 180
    quantity: 4
    tags: [regular]
- id: '5170'
  days_ago: 1
  shipping: 79
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
says: [pan ka refund bola tha uska kya hua abhi tk]
answers: {order: '5086', claim: refund ka status batao, items: pan, offer: nhi thik h}
expect:
  refunds:
  - order: '5086'
    claim: damaged
    items: {pan: 1}
    amount: 1150
  mentions: ['₹1,150']
  person: either
