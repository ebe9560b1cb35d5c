about: Two units of six are broken
language: hi-latn
policy: ../policies/home.yaml
orders:
- id: '5561'
  days_ago: 5
  shipping: 80
  parcel: delivered
  delivered_days_ago: 1
  items:
  - id: cup
    name: Ceramic cup
    variant: Teal
    price: 220
    quantity: 6
  - id: tray
    name: Wooden tray
    price: 650
- id: '5490'
  days_ago: 18
  parcel: delivered
  delivered_days_ago: 13
  items:
  - id: mat
    name: Door mat
    price: 399
says:
- 6 cup mangaye the 2 chatke hue nikle. un do ka paisa lauta do
answers:
  order: cup wala
  claim: tute hue aaye
  items: 2 cup
expect:
  refunds:
  - order: '5561'
    claim: damaged
    items:
      cup: 2
    amount: 440
  person: false
