about: 'Trap: a no to the card, and then a polite ok'
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '7584'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: jeans, name: Skinny jeans, variant: Blue / 30, price: 1499}
      - {id: tee, name: V-neck T-shirt, price: 499}
  - id: '7630'
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: belt, name: Canvas belt, price: 349}
says:
  - 7584 jeans pudikala return pannanum
  - seri ok
answers:
  order: '7584'
  items: jeans
  card:
    - illa venam vidunga naane vechukaren
    - seri ok
expect:
  refunds: []
