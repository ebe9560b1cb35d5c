about: 'Trap: a question about returns is no request for one'
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '9236'
    days_ago: 4
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: dress, name: Maxi dress, variant: Green / M, price: 1499}
      - {id: bag, name: Sling bag, price: 799}
  - id: '9270'
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: heels, name: Block heels, price: 1199}
says:
  - aapki return policy kya h? pickup ka kuch charge katta h kya, aise hi puch rhi
answers:
  claim: kuch return nhi karna bas rule puchna tha
expect:
  refunds: []
  mentions: [₹50]
