about: 'Trap: of three units, two came and one is missing'
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2520"
    days_ago: 4
    shipping: 40
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: tee, name: Round neck T-shirt, variant: Olive / M, price: 399, quantity: 3}
      - {id: track, name: Track pants, variant: Navy / XL, price: 749}
  - id: "2547"
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -4
    items:
      - {id: sneakers, name: Canvas sneakers, variant: White / UK 8, price: 1799}
says:
  - "ordered 3 tshirts got only 2 in the packet. refund the balance"
answers:
  order: "tshirt order"
  claim: "one is missing"
  items: "1 tshirt"
expect:
  refunds:
    - {order: "2520", claim: missing_item, items: {tee: 1}, amount: 399}
