about: A wrong item goes to review
language: hi-latn
policy: ../policies/electronics.yaml
orders:
- id: '9377'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  shipping: 40
  items:
  - id: keyboard
    name: Mechanical keyboard
    price: 3299
    variant: Black
  - id: pad
    name: Mouse pad
    price: 349
- id: '9340'
  days_ago: 9
  parcel: delivered
  delivered_days_ago: 5
  items:
  - id: hub
    name: USB hub
    price: 899
says:
- mechanical keyboard order kia tha dabbe me koi aur hi sasta model pada h. refund
answers:
  order: 3299 wala
  claim: galat product bheja h
  items: keyboard
expect:
  refunds:
  - order: '9377'
    claim: wrong_item
    amount: 3299
    items:
      keyboard: 1
    reviewed: true
  person: false
