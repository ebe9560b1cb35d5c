about: One of four units is missing
language: hi
policy: ../policies/home.yaml
orders:
- id: '7810'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 1
  shipping: 60
  items:
  - {id: cover, name: Cushion cover, price: 225, variant: Beige, quantity: 4}
  - {id: throw, name: Sofa throw, price: 1199}
- id: '7842'
  days_ago: 1
  parcel: undispatched
  promised_days_ago: -5
  items:
  - {id: broom, name: Floor mop, price: 699}
says:
- [नमस्ते, कुशन कवर चार की जगह तीन ही निकले, एक का पैसा वापस करें]
answers: {order: जो कल आया, claim: एक कम निकला डिब्बे में, items: एक कुशन कवर}
expect:
  refunds:
  - order: '7810'
    claim: missing_item
    amount: 225
    items: {cover: 1}
