about: A size exchange goes to staff
language: en
policy: ../policies/clothes.yaml
orders:
- id: '5183'
  days_ago: 8
  shipping: 59
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - {id: navy, name: Polo T-shirt, price: 699, variant: Navy / XL}
  - {id: olive, name: Polo T-shirt, price: 749, variant: Olive / XL}
  - id: vest
    name: Cotton vest
    price: 180
    variant: White / 95
    quantity: 3
    tags: [innerwear]
- id: '5217'
  days_ago: 6
  shipping: 69
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - {id: kurti, name: Chikankari kurti, price: 1149, variant: Peach / L}
  - {id: palazzo, name: Rayon palazzo, price: 649, variant: White / L}
  - {id: dupatta, name: Bandhani dupatta, price: 399, variant: Red}
says:
- [navy polo is tight, can u send XXL insted, dont want refund]
answers: {order: '5183', claim: size exchange, items: navy one}
expect: {person: true}
