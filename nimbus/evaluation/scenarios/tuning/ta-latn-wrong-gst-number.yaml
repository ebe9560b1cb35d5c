about: A complaint that fits no claim goes to a person
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: '3871'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: printer, name: Inkjet printer, price: 4599}
      - {id: paper, name: A4 paper, price: 349}
  - id: '3750'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: drive, name: Pen drive, price: 499}
says:
  - printer nalla dhan iruku aana bill la en company GST number thappa potrukeenga, 700 rs tax claim poidum. idhuku edhavadhu pannunga
answers:
  order: '3871'
  claim: vera problem, GST bill thappu
  items: printer bill
expect:
  refunds: []
  person: true
