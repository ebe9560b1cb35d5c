about: A clearance item cannot be returned
language: en
policy: ../policies/home.yaml
orders:
  - id: "5822"
    days_ago: 9
    parcel: delivered
    delivered_days_ago: 4
    items:
      - {id: rug, name: Jute rug, variant: 4 x 6 ft, price: 2400, tags: [clearance]}
      - {id: lamp, name: Table lamp, variant: Brass, price: 1650}
  - id: "5870"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: jar, name: Glass storage jar, variant: 1 litre, price: 260, quantity: 3}
says:
  - "carpet doesnt suit my hall, want to send it back"
answers:
  order: "5822"
  claim: "changed my mind"
  items: "the carpet"
expect:
  refunds: []
  declined: true
  person: either
