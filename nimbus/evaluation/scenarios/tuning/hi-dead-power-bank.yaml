about: A faulty item is always reviewed at this shop
language: hi
policy: ../policies/electronics.yaml
orders:
  - id: '7892'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: bank, name: Power bank, variant: 20000 mAh, price: 1499}
      - {id: charger, name: Wall charger, price: 699}
  - id: '7755'
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: card, name: Memory card, price: 549}
says:
  - पावर बेंक चालु ही नही हो रहा खराब हे रिफन्ड
answers:
  order: परसों आया वो
  claim: खराब है
  items: पावर बैंक, चार्जर ठीक है
expect:
  refunds:
    - {order: '7892', claim: damaged, items: {bank: 1}, amount: 1499, reviewed: true}
