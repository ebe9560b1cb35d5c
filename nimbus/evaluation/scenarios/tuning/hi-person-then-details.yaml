about: 'Trap: a complaint typed while a person is awaited does not become a card'
language: hi
policy: ../policies/home.yaml
orders:
  - id: '8436'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: dinner, name: Dinner set, price: 2699}
      - {id: napkin, name: Napkins, price: 299}
  - id: '8470'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: vase, name: Ceramic vase, price: 749}
says:
  - मशीन से बात नहीं करनी किसी आदमी से बात कराओ
  - उनको बता देना 8436 का डिनर सेट टूटा आया है
expect:
  refunds: []
  person: true
