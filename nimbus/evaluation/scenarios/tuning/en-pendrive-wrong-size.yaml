about: A wrong item, with the order number typed without its prefix
language: en
policy: ../policies/electronics.yaml
orders:
  - id: "EL-8214"
    days_ago: 4
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: drive, name: USB flash drive, variant: 64 GB, price: 549}
      - {id: mouse, name: Wireless mouse, variant: Grey, price: 599}
      - {id: cable, name: USB-C cable, variant: 1 m, price: 249}
  - id: "EL-8240"
    days_ago: 1
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: router, name: Wi-Fi router, price: 1899}
says:
  - ["ordr 8214", "pendrive 32gb came i paid for 64", "refnd"]
answers:
  order: "8214"
  claim: "wrong product"
  items: "pendrive"
expect:
  refunds:
    - {order: "EL-8214", claim: wrong_item, items: {drive: 1}, amount: 549, reviewed: true}
