about: A new address goes to a person
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: '8367'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: monitor, name: LED monitor, price: 7499}
      - {id: hdmi, name: HDMI cable, price: 299}
  - id: '8220'
    days_ago: 11
    parcel: delivered
    delivered_days_ago: 7
    items:
      - {id: mouse, name: Wireless mouse, price: 549}
says:
  - monitor ku office address kuduthuten veetu address ku maathanum, velachery
answers:
  order: '8367'
  claim: address change
expect:
  refunds: []
  person: true
