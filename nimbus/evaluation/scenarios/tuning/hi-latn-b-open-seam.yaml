about: One damaged item of three, told in a burst
language: hi-latn
policy: ../policies/clothes.yaml
orders:
- id: '4117'
  days_ago: 6
  shipping: 69
  parcel: delivered
  delivered_days_ago: 2
  items:
  - id: anarkali
    name: Anarkali kurta
    variant: Maroon / L
    price: 1449
  - id: leggings
    name: Leggings
    variant: Black
    price: 399
  - id: dupatta
    name: Chiffon dupatta
    price: 349
- id: '4063'
  days_ago: 12
  parcel: delivered
  delivered_days_ago: 8
  items:
  - id: jeans
    name: Skinny jeans
    price: 1599
says:
- - hello mam
  - maroon anarkali ki silai side se puri udhdi hui nikli
  - paise wapis chaiye iske
answers:
  order: anarkali wala
  claim: silai khuli h, fata hua aya
  items: bas anarkali baki thik h
expect:
  refunds:
  - order: '4117'
    claim: damaged
    items:
      anarkali: 1
    amount: 1449
  person: false
