about: Some units are missing
language: hi
policy: ../policies/home.yaml
orders:
- id: '6847'
  days_ago: 6
  shipping: 60
  parcel: delivered
  delivered_days_ago: 2
  items:
  - id: cover
    name: Cushion cover
    variant: Mustard
    price: 275
    quantity: 5
  - id: sheet
    name: Double bedsheet
    price: 1199
- id: '6760'
  days_ago: 20
  parcel: delivered
  delivered_days_ago: 15
  items:
  - id: bucket
    name: Bucket
    price: 349
says:
- पांच कुशन कवर का पैसा दिया था पैकेट में तीन ही निकले। बाकी दो के पैसे वापस करो
answers:
  order: कुशन कवर वाला
  claim: सामान कम निकला
  items: दो कुशन कवर
expect:
  refunds:
  - order: '6847'
    claim: missing_item
    items:
      cover: 2
    amount: 550
  person: false
