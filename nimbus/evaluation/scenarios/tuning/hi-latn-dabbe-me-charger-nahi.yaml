about: A missing item is reviewed
language: hi-latn
policy: ../policies/electronics.yaml
orders:
- id: '35927'
  days_ago: 5
  shipping: 0
  parcel: delivered
  delivered_days_ago: 1
  promised_days_ago: 0
  items:
  - id: powerbank
    name: Power bank
    variant: 20000 mAh
    price: 1499
    tags: [regular]
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
- id: '35710'
  days_ago: 19
  shipping: 49
  parcel: delivered
  delivered_days_ago: 15
  promised_days_ago: 14
  items:
  - id: mouse
    name: Wireless mouse
    price: 649
    tags: [regular]
says: [dabbe me sirf powerbank tha charger gayab. uska paisa do]
answers: {order: '35927', claim: charger aaya hi nhi box me, items: charger}
expect:
  refunds:
  - order: '35927'
    claim: missing_item
    items: {charger: 1}
    amount: 899
    reviewed: true
