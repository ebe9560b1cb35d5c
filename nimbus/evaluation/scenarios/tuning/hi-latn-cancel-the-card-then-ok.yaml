about: 'Trap: the card is called off, and a later ok must not pay it'
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: '5520'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: lamp, name: Table lamp, price: 1450}
      - {id: bulb, name: LED bulb, price: 180, quantity: 2}
  - id: '5471'
    days_ago: 20
    parcel: delivered
    delivered_days_ago: 15
    items:
      - {id: rug, name: Cotton rug, price: 1900}
says:
  - 5520 ka lamp jal hi nahi raha kharab h refund
  - ok
answers:
  order: '5520'
  items: lamp
  card:
    - arre ruko chal gaya plug dheela tha, ye refund cancel krdo
    - ok
expect:
  refunds: []
