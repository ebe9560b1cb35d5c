about: An unpaid cash order is stopped, and no money moves
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '7345'
    days_ago: 1
    shipping: 49
    parcel: undispatched
    promised_days_ago: -5
    payment: unpaid
    items:
      - {id: kurti, name: Rayon kurti, variant: Yellow / S, price: 749}
      - {id: legging, name: Leggings, price: 299, quantity: 2}
  - id: '7290'
    days_ago: 4
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: sandal, name: Flat sandals, price: 899}
says:
  - kal galti se kurti ka cod order lag gya beti ne daba diya. cancle kr do plz
answers:
  order: kurti wala
  claim: order cancel
  items: sab
expect:
  refunds: []
  cancelling: ['7345']
