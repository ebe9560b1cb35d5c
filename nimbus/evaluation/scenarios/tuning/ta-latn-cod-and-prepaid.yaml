about: 'Trap: two orders are cancelled at once, and only one was paid for'
language: ta
policy: ../policies/home.yaml
orders:
  - id: '1264'
    days_ago: 1
    shipping: 60
    parcel: undispatched
    promised_days_ago: -5
    payment: unpaid
    items:
      - {id: fan, name: Table fan, price: 1799}
  - id: '1251'
    days_ago: 2
    shipping: 80
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: stand, name: Drying stand, price: 1349}
  - id: '1207'
    days_ago: 5
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: box, name: Storage box, price: 499}
says:
  - 1264 um 1251 um rendayum cancel pannidunga thevai illa
answers:
  order:
    - '1264'
    - '1251'
  claim: order cancel pannanum
  items: ellame
expect:
  refunds:
    - {order: '1251', claim: cancel, amount: 1429}
  cancelling: ['1264']
