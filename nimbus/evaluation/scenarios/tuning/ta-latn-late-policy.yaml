about: A policy question with no claim
language: ta
policy: ../policies/home.yaml
orders:
- id: '7382'
  days_ago: 2
  shipping: 79
  parcel: in_transit
  promised_days_ago: -2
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
says: ['oru doubt, delivery late aana unga policy padi evlo tharuveenga?']
answers: {claim: 'onnum problem illa, policy mattum kekuren', offer: venam}
expect:
  refunds: []
  mentions: [₹100]
