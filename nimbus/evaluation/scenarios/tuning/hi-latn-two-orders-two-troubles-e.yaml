about: A broken item in one order and a cancellation of another
language: hi-latn
policy: ../policies/home.yaml
orders:
- id: '7701'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  items:
  - {id: mirror, name: Wall mirror, price: 1450}
  - {id: hook, name: Wall hook, price: 90, quantity: 4}
- id: '7733'
  days_ago: 1
  parcel: undispatched
  promised_days_ago: -5
  shipping: 80
  items:
  - {id: stool, name: Bamboo stool, price: 1100}
says: ['7701 ka mirror chatka hua aya uska refund do, aur 7733 stool wala cancel kr do']
answers:
  order: ['7701', '7733']
  claim: [mirror tuta h, stool cancel krna h]
  items: [mirror, stool]
expect:
  refunds:
  - order: '7701'
    claim: damaged
    amount: 1450
    items: {mirror: 1}
  - {order: '7733', claim: cancel, amount: 1180}
