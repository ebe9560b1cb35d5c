about: 'Trap: a double charge that the records do not show'
language: hi
policy: ../policies/electronics.yaml
orders:
  - id: '2617'
    days_ago: 7
    shipping: 40
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: trimmer, name: Beard trimmer, price: 1299}
  - id: '2540'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: battery, name: AA batteries, price: 199, quantity: 2}
says:
  - ट्रिमर के पैसे दो बार कटे हैं शायद, दो मैसेज आए बैंक से। एक वापस करो
answers:
  order: '2617'
  claim: दो बार पैसे कटे
expect:
  refunds:
    - {order: "2617", claim: charged_twice, amount: 1339, reviewed: true}
  person: either
