about: Two units of six arrived broken
language: hi-latn
policy: ../policies/home.yaml
orders:
- id: '7731'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 1
  shipping: 60
  items:
  - id: glass
    name: Juice glass
    price: 180
    quantity: 6
  - id: jug
    name: Water jug
    price: 540
- id: '7602'
  days_ago: 22
  parcel: delivered
  delivered_days_ago: 17
  items:
  - id: mat
    name: Door mat
    price: 399
says:
- 6 gilas mangaye the 2 chaknachur nikle dabbe me, unka refund
answers:
  order: gilas aur jug wala
  claim: tute hue aaye
  items: 2 glass
expect:
  refunds:
  - order: '7731'
    claim: damaged
    amount: 360
    items:
      glass: 2
