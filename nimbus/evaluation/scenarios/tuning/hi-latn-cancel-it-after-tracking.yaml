about: 'Trap: "cancel it" means the order just asked about, and not the waiting refund on another'
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '8840'
    days_ago: 2
    shipping: 59
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: hoodie, name: Fleece hoodie, variant: Grey / XL, price: 1399}
      - {id: cap, name: Baseball cap, price: 349}
  - id: '8712'
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 3
    earlier_refund: {claim: unwanted, items: {jeans: 1}}
    items:
      - {id: jeans, name: Straight jeans, variant: Black / 34, price: 1799}
says:
  - hoodie wala order kaha pahucha
  - abhi tk nikla bhi nhi? cancel hi kardo usko
answers:
  order: 8840 hoodie wala
  claim: order cancel karna h
  items: pura order
expect:
  refunds:
    - {order: '8840', claim: cancel, amount: 1807}
    - {order: '8712', claim: unwanted, items: {jeans: 1}, amount: 1749}
