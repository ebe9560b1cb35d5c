about: 'Trap: a mistyped number must not leave a refund standing that the customer called off'
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: '5817'
    days_ago: 9
    parcel: delivered
    delivered_days_ago: 4
    earlier_refund: {claim: unwanted, items: {mixer: 1}}
    items:
      - {id: mixer, name: Mixer grinder, price: 3499}
      - {id: knife, name: Knife set, price: 599}
  - id: '5702'
    days_ago: 21
    parcel: delivered
    delivered_days_ago: 16
    items:
      - {id: bucket, name: Bucket, price: 249}
says:
  - 5871 ka refund nahi chahiye ab, request band kardo
  - oh 5817 h, mixer wala. uski refund request band karo
answers:
  order: 5817 sorry
expect:
  refunds: []
