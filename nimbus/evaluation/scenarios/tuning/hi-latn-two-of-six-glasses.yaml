about: 'Trap: six were bought, four are fine, and two are broken'
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: '9004'
    days_ago: 5
    shipping: 60
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: glass, name: Juice glass, price: 140, quantity: 6}
      - {id: jug, name: Water jug, price: 520}
  - id: '9051'
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: tray, name: Serving tray, price: 650}
says:
  - 6 gilas mangaye the 4 thik h 2 tute nikle. refund
answers:
  order: gilas wala
  claim: tute hue
  items: 2 gilas
expect:
  refunds:
    - {order: '9004', claim: damaged, items: {glass: 2}, amount: 280}
