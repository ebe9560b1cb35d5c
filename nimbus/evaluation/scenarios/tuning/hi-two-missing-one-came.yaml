about: Two items are missing, and the third came
language: hi
policy: ../policies/home.yaml
orders:
  - id: '4761'
    days_ago: 6
    shipping: 60
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: pillow, name: Fibre pillow, price: 399, quantity: 2}
      - {id: blanket, name: Fleece blanket, price: 1199}
      - {id: sheet, name: Single bedsheet, price: 649}
  - id: '4602'
    days_ago: 25
    parcel: delivered
    delivered_days_ago: 20
    items:
      - {id: hanger, name: Hangers, price: 249}
says:
  - - डिब्बे में सिर्फ कंबल निकला
    - दोनों तकिए और चादर गायब
    - इनके पैसे दो
answers:
  order: '4761'
  claim: डिब्बे में सामान कम था
  items: दोनों तकिए और चादर
expect:
  refunds:
    - {order: '4761', claim: missing_item, items: {pillow: 2, sheet: 1}, amount: 1447}
