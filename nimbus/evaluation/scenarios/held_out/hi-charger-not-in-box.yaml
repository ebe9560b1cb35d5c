about: "A missing item is reviewed by rule"
language: hi
policy: ../policies/electronics.yaml
orders:
  - id: "2739"
    days_ago: 5
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "bank", name: "Power bank", price: 1599}
      - {id: "charger", name: "Fast charger", price: 799}
      - {id: "cable", name: "USB-C cable", price: 249}
  - id: "2650"
    days_ago: 12
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "card", name: "Memory card", price: 649}
says:
  - ["डिब्बे में पावर बैंक और केबल ही थे", "चार्जर गायब", "799 लौटाइए"]
answers:
  order: "२७३९"
  claim: "एक सामान कम निकला"
  items: "चार्जर"
expect:
  refunds:
    - {order: "2739", claim: "missing_item", amount: 799, items: {charger: 1}, reviewed: true}
  person: false
