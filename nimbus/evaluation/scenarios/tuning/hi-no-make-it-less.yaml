about: 'Trap: a correction of the amount changes nothing else'
language: hi
policy: ../policies/home.yaml
orders:
  - id: '7026'
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: chair, name: Folding chair, variant: Teak, price: 2800}
      - {id: pad, name: Seat pad, price: 350}
  - id: '7080'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: stool, name: Step stool, price: 950}
says:
  - 7026 की कुर्सी का हत्था टूटा निकला, रिफंड चाहिए
answers:
  order: '7026'
  claim: टूटा है
  items: कुर्सी
  amount: '900'
  card: नहीं इतना नहीं, बढ़ई 900 में ठीक कर देगा उतने ही भेजो
expect:
  refunds:
    - {order: '7026', claim: damaged, items: {chair: 1}, amount: 900}
