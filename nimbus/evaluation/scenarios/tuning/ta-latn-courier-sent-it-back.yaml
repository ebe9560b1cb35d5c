about: A parcel that went back to the shop is refunded, and reviewed for its size
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: '9025'
    days_ago: 12
    shipping: 100
    parcel: returned
    promised_days_ago: 6
    items:
      - {id: tablet, name: Android tablet, price: 8999}
      - {id: cover, name: Tablet cover, price: 499}
  - id: '9110'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: pen, name: Stylus pen, price: 799}
says:
  - naan tab order panni 12 naal aachu courier karan oru call kooda pannala return to seller nu kaatudhu en kaiku varave illa. inime adhu venam en panatha full ah thirupi kudunga
answers:
  order: '9025'
  claim: parcel kedaikala
  items: ellam
expect:
  refunds:
    - {order: '9025', claim: not_received, amount: 9598, reviewed: true}
