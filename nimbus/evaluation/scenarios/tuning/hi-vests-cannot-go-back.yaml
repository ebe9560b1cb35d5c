about: 'Trap: innerwear cannot be returned, and the shirt beside it is not asked for'
language: hi
policy: ../policies/clothes.yaml
orders:
  - id: '5648'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: vest, name: Cotton vest, variant: White / 90, price: 220, quantity: 3, tags: [innerwear]}
      - {id: shirt, name: Formal shirt, variant: Blue / 40, price: 1099}
  - id: '5690'
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: tie, name: Silk tie, price: 499}
says:
  - शर्ट बढ़िया है वो रखूंगा। बनियान पसंद नहीं आई तीनों वापस लेकर पैसे दे दो
answers:
  order: '5648'
  claim: पसंद नहीं आई
  items: तीनों बनियान
expect:
  refunds: []
  declined: true
  person: either
