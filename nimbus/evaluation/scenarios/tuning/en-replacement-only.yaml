about: 'Trap: a broken item, for which only a replacement is wanted'
language: en
policy: ../policies/home.yaml
orders:
  - id: "6121"
    days_ago: 4
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: clock, name: Wall clock, variant: Walnut, price: 890}
      - {id: lamp, name: Table lamp, variant: Brass, price: 1650}
  - id: "6150"
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: towel, name: Bath towel, variant: Yellow, price: 380}
says:
  - "clock glass is cracked. send me a new piece, i dont want money"
  - "same model only pls, its for gifting"
answers:
  order: "6121"
  claim: "want replacement"
  items: "clock"
expect:
  refunds: []
  person: true
