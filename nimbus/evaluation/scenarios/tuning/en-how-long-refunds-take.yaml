about: A question about timing gets the clause on timing
language: en
policy: ../policies/home.yaml
orders:
  - id: "6905"
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: lamp, name: Table lamp, variant: Brass, price: 1650}
      - {id: clock, name: Wall clock, variant: Walnut, price: 890}
  - id: "6940"
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: jar, name: Glass storage jar, variant: 1 litre, price: 260, quantity: 2}
says:
  - "generally how many days u ppl take to credit a refund"
answers:
  claim: "no problem, general question"
  offer: "no thanks"
expect:
  refunds: []
  mentions: ["5 to 7"]
