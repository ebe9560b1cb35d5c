about: Something that Nimbus cannot do, and that is no refund
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-9810"
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: monitor, name: LED monitor, variant: 24 inch, price: 9499}
      - {id: keyboard, name: Mechanical keyboard, price: 2799}
  - id: "EL-9790"
    days_ago: 11
    parcel: delivered
    delivered_days_ago: 7
    items:
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
says:
  - "need GST invoice in my company name for monitor order"
  - "its not about refund. can someone from ur team do this"
answers:
  order: "9810"
  claim: "something else, gst bill"
expect:
  refunds: []
  person: true
