about: 'Trap: a soft no to a card, with no word for no'
language: hi
policy: ../policies/clothes.yaml
orders:
  - id: '8295'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: kurta, name: Silk kurta, variant: Maroon / L, price: 1899}
      - {id: pyjama, name: Churidar, price: 599}
  - id: '8170'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 10
    items:
      - {id: stole, name: Printed stole, price: 399}
says:
  - 8295 का कुर्ता वापस करना है पसंद नहीं आया
answers:
  order: '8295'
  items: कुर्ता
  card:
    - पचास रुपये कटेंगे? फिर रहने दो, रख लूँगा
    - छोड़ो भाई
expect:
  refunds: []
