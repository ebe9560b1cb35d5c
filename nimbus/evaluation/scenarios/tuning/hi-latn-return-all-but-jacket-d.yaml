about: Returns all but one item, one fee
language: hi-latn
policy: ../policies/clothes.yaml
orders:
- id: '3675'
  days_ago: 7
  parcel: delivered
  delivered_days_ago: 3
  shipping: 49
  items:
  - id: jacket
    name: Denim jacket
    price: 1999
  - id: chinos
    name: Slim chinos
    price: 1199
  - id: polo
    name: Polo T-shirt
    price: 649
- id: '3720'
  days_ago: 1
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: socks
    name: Sports socks
    price: 199
says:
- 3675 me jacket chhod ke baki dono return krne h, jache nhi mujhpe
answers:
  order: '3675'
  claim: pasand nhi aaye bas
  items: chinos aur polo
expect:
  refunds:
  - order: '3675'
    claim: unwanted
    amount: 1798
    items:
      chinos: 1
      polo: 1
