about: The customer lowers the amount at the card
language: en
policy: ../policies/home.yaml
orders:
- id: '3748'
  days_ago: 7
  shipping: 0
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: lamp
    name: Table lamp
    variant: Brass
    price: 1680
    tags: [regular]
  - id: clock
    name: Wall clock
    price: 780
    tags: [regular]
- id: '3801'
  days_ago: 2
  shipping: 79
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: towel
    name: Bath towel
    variant: Grey
    price: 380
    quantity: 2
    tags: [regular]
says: [lamp base is dented]
answers: {order: '3748', claim: 'damaged, want refund', items: lamp, card: 'dont need full, it still works. make it 400'}
expect:
  refunds:
  - order: '3748'
    claim: damaged
    items: {lamp: 1}
    amount: 400
