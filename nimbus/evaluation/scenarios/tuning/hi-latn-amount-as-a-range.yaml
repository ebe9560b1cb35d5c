about: 'Trap: a range is asked about, and its top is not paid'
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: '4492'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: table, name: Bedside table, variant: Walnut, price: 3200}
      - {id: coaster, name: Coaster set, price: 250}
  - id: '4530'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: clock, name: Wall clock, price: 799}
says:
  - table ka ek kona tuta hua aaya h, kaam chala lunga bas 400-600 jaisa kuch wapas kr do
answers:
  order: '4492'
  claim: kona tuta h
  items: table
  amount: chalo 450
expect:
  refunds:
    - {order: '4492', claim: damaged, items: {table: 1}, amount: 450}
