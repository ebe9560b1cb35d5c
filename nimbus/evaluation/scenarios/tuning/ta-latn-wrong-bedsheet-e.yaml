about: One item is not what was ordered
language: ta
policy: ../policies/home.yaml
orders:
- id: '6410'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  shipping: 60
  items:
  - {id: sheet, name: Double bedsheet, price: 1349, variant: Blue}
  - {id: pillow, name: Pillow cover, price: 199, quantity: 2}
- id: '6450'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - {id: hanger, name: Hanger set, price: 299}
says:
- [anna, double bedsheet order panna single anupirkinga, amount thirupi podunga]
answers: {order: bedsheet vandha order, claim: vera item vandhuruku, items: bedsheet matum dhan}
expect:
  refunds:
  - order: '6410'
    claim: wrong_item
    amount: 1349
    items: {sheet: 1}
