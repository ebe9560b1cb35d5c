about: "Says no to a return card"
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: "7136"
    days_ago: 6
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "kurti", name: "Rayon kurti", price: 749, variant: "Green / M"}
      - {id: "palazzo", name: "Palazzo", price: 549}
  - id: "7019"
    days_ago: 13
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 10
    items:
      - {id: "bag", name: "Tote bag", price: 399}
says:
  - "பச்சை குர்தி பிடிக்கல திருப்பி அனுப்பணும்"
answers:
  order: "7136"
  claim: "பிடிக்கல"
  items: "குர்தி"
  card: ["50 ரூபா பிடிப்பீங்களா அப்போ வேணாம் நானே வச்சுக்கறேன்", "சரி"]
expect:
  person: false
