about: Where a parcel is, with no verb and no number
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: '5096'
    days_ago: 3
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: buds, name: Wireless earbuds, variant: Black, price: 1999}
      - {id: case, name: Silicone case, price: 249}
  - id: '4870'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: mouse, name: Wireless mouse, price: 599}
says:
  - - hlo
    - mera earbud kidhar??
answers:
  order: earbuds wala
  claim: bas status janna h kab aayega
expect:
  refunds: []
  mentions: [TRK5096]
