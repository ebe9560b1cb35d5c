about: Cancel an order named by date
language: ta
policy: ../policies/electronics.yaml
orders:
- id: '79583'
  days_ago: 1
  shipping: 49
  parcel: undispatched
  promised_days_ago: -5
  items:
  - id: powerbank
    name: Power bank
    variant: 20000 mAh
    price: 1499
    tags: [regular]
  - id: cable
    name: USB-C cable
    variant: 1 m
    price: 249
    quantity: 2
    tags: [regular]
- id: '79240'
  days_ago: 13
  shipping: 0
  parcel: delivered
  delivered_days_ago: 9
  promised_days_ago: 8
  items:
  - id: speaker
    name: Bluetooth speaker
    variant: Blue
    price: 2499
    tags: [regular]
says: [நேத்து போட்ட ஆர்டர் வேணாம் கேன்சல் பண்ணிடுங்க]
answers: {order: நேத்து போட்டது, claim: ஆர்டர் கேன்சல், items: எல்லாமே}
expect:
  refunds:
  - {order: '79583', claim: cancel, amount: 2046}
