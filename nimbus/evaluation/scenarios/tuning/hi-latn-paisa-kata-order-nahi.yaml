about: Money left the bank with no order
language: hi-latn
policy: ../policies/home.yaml
orders:
- id: '1759'
  days_ago: 20
  shipping: 79
  parcel: delivered
  delivered_days_ago: 16
  promised_days_ago: 15
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
says: [phonepe se 2190 kat gye aaj pr order confirm hi nhi hua koi msg b nhi aaya]
answers: {order: order bana hi nhi, claim: paise kat gye order nhi laga}
expect:
  refunds: []
  person: true
