about: The item is picked by its place in the list
language: ta
policy: ../policies/home.yaml
orders:
  - id: '4055'
    days_ago: 6
    shipping: 50
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: bowl, name: Serving bowl, price: 549}
      - {id: teapot, name: Glass teapot, price: 899}
      - {id: mug, name: Coffee mug, price: 249}
says:
  - parcel la oru item odanju vandhuruku refund venum
answers:
  order: '4055'
  claim: odanjiruku
  items:
    - list la rendavathu iruke adhu
    - teapot
expect:
  refunds:
    - {order: '4055', claim: damaged, items: {teapot: 1}, amount: 899}
