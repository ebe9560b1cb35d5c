about: Appeals a declined change of mind
language: hi-latn
policy: ../policies/electronics.yaml
orders:
- id: '5811'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  items:
  - {id: phones, name: Over-ear headphones, price: 3499, variant: Grey}
- id: '5770'
  days_ago: 12
  parcel: delivered
  delivered_days_ago: 8
  items:
  - {id: cable, name: Type-C cable, price: 249}
says: ['headphone lautana h, chal to sahi rha h bas ab man nhi', 'ye to galat baat h seal tak sambhal k rakhi h, kisi senior se dobara check karwao']
answers: {order: headphone wala, claim: man badal gya, items: headphone}
expect:
  refunds: []
  declined: true
  person: true
