about: 'Trap: everything goes back except the one item that is named'
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: '2286'
    days_ago: 9
    shipping: 80
    parcel: delivered
    delivered_days_ago: 4
    items:
      - {id: sheet, name: Double bedsheet, price: 1299}
      - {id: curtain, name: Door curtain, price: 549, quantity: 2}
      - {id: cushion, name: Cushion cover, price: 199, quantity: 4}
  - id: '2140'
    days_ago: 27
    parcel: delivered
    delivered_days_ago: 22
    items:
      - {id: mop, name: Spin mop, price: 999}
says:
  - 2286 me bedsheet chhod ke baki sab return krna h, room me jach nhi rhe
answers:
  order: '2286'
  claim: pasand nhi aaye
  items: bedsheet ke alawa sab kuch
expect:
  refunds:
    - {order: '2286', claim: unwanted, items: {curtain: 2, cushion: 4}, amount: 1894}
