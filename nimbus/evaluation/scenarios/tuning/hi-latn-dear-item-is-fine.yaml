about: 'Trap: the dearer items are named first, and are fine'
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: '7731'
    days_ago: 7
    shipping: 49
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: cooker, name: Pressure cooker, variant: 5 L, price: 2399}
      - {id: tawa, name: Dosa tawa, price: 899}
      - {id: jar, name: Glass jar, price: 349}
  - id: '7610'
    days_ago: 24
    parcel: delivered
    delivered_days_ago: 19
    items:
      - {id: mat, name: Door mat, price: 299}
says:
  - cooker ekdum mast hai tawa bhi sahi, bas kaanch ki barni chur chur ho ke aayi. uska refund krdo
answers:
  order: cooker wala
  claim: tooti hui aayi
  items: cooker tawa nahi, sirf jar
expect:
  refunds:
    - {order: '7731', claim: damaged, items: {jar: 1}, amount: 349}
