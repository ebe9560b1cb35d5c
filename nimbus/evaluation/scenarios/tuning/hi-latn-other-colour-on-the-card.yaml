about: 'Trap: of two alike, the item is corrected at the card'
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '1528'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: black, name: Crew T-shirt, variant: Black / L, price: 699}
      - {id: olive, name: Crew T-shirt, variant: Olive / L, price: 599}
      - {id: shorts, name: Cargo shorts, price: 899}
  - id: '1560'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: cap, name: Bucket hat, price: 399}
says:
  - kaali tshirt me ched h refund kro
answers:
  order: '1528'
  claim: ched h kapde me
  items:
    - kaali tshirt
    - olive wali
  card: nhi nhi black sahi h, olive wali me h ched
expect:
  refunds:
    - {order: '1528', claim: damaged, items: {olive: 1}, amount: 599}
