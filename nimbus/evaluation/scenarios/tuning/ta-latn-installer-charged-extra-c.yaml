about: A complaint that fits no rule goes to a person
language: ta
policy: ../policies/home.yaml
orders:
- id: '6845'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 1
  shipping: 99
  items:
  - id: rack
    name: Shoe rack
    price: 2150
- id: '6760'
  days_ago: 18
  parcel: delivered
  delivered_days_ago: 14
  items:
  - id: bin
    name: Pedal bin
    price: 640
says:
- shoe rack nalla iruku aana delivery payyan maadi era 150 rs extra cash vangitan, adha thirupi tharanum
answers:
  order: shoe rack order
  claim: vera prachana, delivery aal extra kaasu vanginan
  items: rack la problem illa
expect:
  person: true
