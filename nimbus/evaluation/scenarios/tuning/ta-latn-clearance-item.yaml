about: A clearance item cannot be returned
language: ta
policy: ../policies/home.yaml
orders:
  - id: '4679'
    days_ago: 9
    parcel: delivered
    delivered_days_ago: 4
    items:
      - {id: rug, name: Jute rug, price: 1299, tags: [clearance]}
      - {id: lamp, name: Floor lamp, price: 2499}
  - id: '4560'
    days_ago: 24
    parcel: delivered
    delivered_days_ago: 19
    items:
      - {id: tray, name: Wooden tray, price: 549}
says:
  - rug hall ku set aagala pidikala, return eduthukonga. lamp ok dhan
answers:
  order: '4679'
  claim: pidikala
  items: rug mattum
expect:
  refunds: []
  declined: true
  person: either
