about: One unit of two is missing
language: ta
policy: ../policies/home.yaml
orders:
- id: '1715'
  days_ago: 6
  shipping: 79
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: pillow
    name: Pillow
    price: 450
    quantity: 2
    tags: [regular]
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
- id: '1560'
  days_ago: 26
  shipping: 0
  parcel: delivered
  delivered_days_ago: 21
  promised_days_ago: 20
  items:
  - id: cooker
    name: Pressure cooker
    variant: 5 L
    price: 2190
    tags: [regular]
says: [ரெண்டு தலையணைக்கு காசு கட்டினேன் பார்சல்ல ஒண்ணு தான் இருக்கு]
answers: {order: '1715', claim: ஒண்ணு குறையுது, items: ஒரு தலையணை}
expect:
  refunds:
  - order: '1715'
    claim: missing_item
    items: {pillow: 1}
    amount: 450
