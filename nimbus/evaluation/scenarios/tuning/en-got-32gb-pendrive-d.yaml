about: Wrong model
language: en
policy: ../policies/electronics.yaml
orders:
- id: '81277'
  days_ago: 5
  shipping: 40
  parcel: delivered
  delivered_days_ago: 2
  items:
  - id: pen
    name: Pen drive
    price: 949
    variant: 128 GB
  - id: otg
    name: OTG adapter
    price: 149
- id: '81190'
  days_ago: 9
  parcel: delivered
  delivered_days_ago: 5
  items:
  - id: hub
    name: USB hub
    price: 699
  - id: pad
    name: Mouse pad
    price: 249
    variant: Black
says:
- i orderd 128gb pendrive but 32gb has come. return my amount
answers:
  order: pendrive
  claim: wrong product
  items: pendrive
expect:
  refunds:
  - order: '81277'
    claim: wrong_item
    amount: 949
    items:
      pen: 1
    reviewed: true
