about: 'Trap: a parcel that is still on time gets its tracking, and no refund'
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '2538'
    days_ago: 3
    shipping: 50
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: veshti, name: Cotton dhoti, price: 799}
      - {id: shirt, name: Silk shirt, variant: Cream / 42, price: 1399}
  - id: '2401'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: towel, name: Cotton towel, price: 249}
says:
  - வேட்டி சட்டை இன்னும் வரல ரொம்ப லேட் ஆகுது எங்க இருக்கு
answers:
  order: '2538'
  claim: இன்னும் வரல, எப்போ வரும்
  items: ரெண்டுமே
expect:
  refunds: []
  mentions: [TRK2538]
