about: One damaged item named by colour, in a burst
language: hi-latn
policy: ../policies/clothes.yaml
orders:
- id: '5214'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  shipping: 69
  items:
  - id: anarkali
    name: Anarkali kurta
    price: 1649
    variant: Maroon / L
  - id: palazzo
    name: Rayon palazzo
    price: 599
    variant: White / L
- id: '5260'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: stole
    name: Woollen stole
    price: 799
says:
- - suniye
  - maroon anarkali ki silai side se puri udhdi hui h
  - paise lautao iske
answers:
  order: anarkali jisme thi
  claim: silai khuli hui aayi, fati h
  items: bas maroon wali, palazzo thik h
expect:
  refunds:
  - order: '5214'
    claim: damaged
    amount: 1649
    items:
      anarkali: 1
