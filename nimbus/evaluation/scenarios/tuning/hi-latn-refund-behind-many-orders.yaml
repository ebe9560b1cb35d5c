about: 'Trap: the waiting refund is on an order behind 26 newer ones'
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: '1100'
    days_ago: 20
    parcel: delivered
    delivered_days_ago: 16
    earlier_refund: {claim: unwanted, items: {fryer: 1}}
    items:
      - {id: fryer, name: Air fryer, price: 4299}
  - id: '1101'
    days_ago: 15
    parcel: delivered
    delivered_days_ago: 13
    items:
      - {id: bags, name: Garbage bags, price: 120}
  - id: '1102'
    days_ago: 15
    parcel: delivered
    delivered_days_ago: 13
    items:
      - {id: bags, name: Garbage bags, price: 125}
  - id: '1103'
    days_ago: 14
    parcel: delivered
    delivered_days_ago: 12
    items:
      - {id: bags, name: Garbage bags, price: 130}
  - id: '1104'
    days_ago: 14
    parcel: delivered
    delivered_days_ago: 12
    items:
      - {id: bags, name: Garbage bags, price: 135}
  - id: '1105'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 11
    items:
      - {id: bags, name: Garbage bags, price: 140}
  - id: '1106'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 11
    items:
      - {id: bags, name: Garbage bags, price: 145}
  - id: '1107'
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 10
    items:
      - {id: bags, name: Garbage bags, price: 150}
  - id: '1108'
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 10
    items:
      - {id: bags, name: Garbage bags, price: 155}
  - id: '1109'
    days_ago: 11
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: bags, name: Garbage bags, price: 160}
  - id: '1110'
    days_ago: 11
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: bags, name: Garbage bags, price: 165}
  - id: '1111'
    days_ago: 10
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: bags, name: Garbage bags, price: 170}
  - id: '1112'
    days_ago: 10
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: bags, name: Garbage bags, price: 175}
  - id: '1113'
    days_ago: 9
    parcel: delivered
    delivered_days_ago: 7
    items:
      - {id: bags, name: Garbage bags, price: 180}
  - id: '1114'
    days_ago: 9
    parcel: delivered
    delivered_days_ago: 7
    items:
      - {id: bags, name: Garbage bags, price: 185}
  - id: '1115'
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 6
    items:
      - {id: bags, name: Garbage bags, price: 190}
  - id: '1116'
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 6
    items:
      - {id: bags, name: Garbage bags, price: 195}
  - id: '1117'
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 5
    items:
      - {id: bags, name: Garbage bags, price: 200}
  - id: '1118'
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 5
    items:
      - {id: bags, name: Garbage bags, price: 205}
  - id: '1119'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 4
    items:
      - {id: bags, name: Garbage bags, price: 210}
  - id: '1120'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 4
    items:
      - {id: bags, name: Garbage bags, price: 215}
  - id: '1121'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: bags, name: Garbage bags, price: 220}
  - id: '1122'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: bags, name: Garbage bags, price: 225}
  - id: '1123'
    days_ago: 4
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: bags, name: Garbage bags, price: 230}
  - id: '1124'
    days_ago: 4
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: bags, name: Garbage bags, price: 235}
  - id: '1125'
    days_ago: 3
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: bags, name: Garbage bags, price: 240}
  - id: '1126'
    days_ago: 3
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: bags, name: Garbage bags, price: 245}
says:
  - mera ek refund pending tha uska kya scene h
answers:
  order: air fryer wala
  claim: purane refund ka status
expect:
  refunds:
    - {order: '1100', claim: unwanted, items: {fryer: 1}, amount: 4299}
  mentions: ['₹4,299']
