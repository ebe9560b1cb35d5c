about: 'Trap: a question about lateness is answered from its own clause'
language: ta
policy: ../policies/home.yaml
orders:
  - id: '7217'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -3
    items:
      - {id: grinder, name: Wet grinder, price: 5499}
  - id: '7098'
    days_ago: 18
    parcel: delivered
    delivered_days_ago: 13
    items:
      - {id: plate, name: Steel plates, price: 199, quantity: 4}
says:
  - பொதுவா டெலிவரி லேட் ஆனா ஏதாவது பணம் தருவீங்களா? உங்க ரூல் என்ன
answers:
  claim: புகார் இல்ல, ரூல் மட்டும் கேட்டேன்
expect:
  refunds: []
  mentions: [₹100]
