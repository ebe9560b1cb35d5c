about: "Change of mind is declined"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61352"
    days_ago: 5
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "watch", name: "Smart watch", price: 3299, variant: "Blue"}
      - {id: "charger", name: "Fast charger 33W", price: 849}
  - id: "61380"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "pendrive", name: "Pen drive", price: 549, variant: "128 GB"}
says:
  - "watch is working fine but getting cheaper outside so take it back"
answers:
  order: "watch order"
  claim: "changed my mind"
  items: "watch"
  offer: "no"
expect:
  refunds: []
  declined: true
  person: "either"
