about: A wrong item is reviewed at this shop
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: '2984'
    days_ago: 4
    shipping: 40
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: cover, name: Phone cover, variant: Redmi Note 13, price: 449}
      - {id: buds, name: Wired earphones, price: 599}
  - id: '3010'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: tripod, name: Tripod, price: 899}
says:
  - நான் கேட்டது ரெட்மி கவர் வந்தது சாம்சங் கவர். காச திருப்பி அனுப்புங்க
answers:
  order: நேத்து வந்தது
  claim: தப்பான பொருள்
  items: போன் கவர்
expect:
  refunds:
    - {order: '2984', claim: wrong_item, items: {cover: 1}, amount: 449, reviewed: true}
