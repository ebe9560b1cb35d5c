about: 'Trap: "did not come" is said of one item in a parcel that came'
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '6729'
    days_ago: 5
    shipping: 60
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: chudi, name: Churidar set, variant: Teal / L, price: 1799}
      - {id: dupatta, name: Chiffon dupatta, price: 399}
  - id: '6770'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: slipper, name: Slippers, price: 449}
says:
  - parcel vandhuchu chudi nalla iruku aana ulla dupatta varala. adhuku amount return pannunga
answers:
  order: '6729'
  claim: cover kulla dupatta illa
  items: dupatta mattum
expect:
  refunds:
    - {order: '6729', claim: missing_item, items: {dupatta: 1}, amount: 399}
