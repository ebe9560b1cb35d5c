about: "Appeals a refused return"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61519"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "speaker", name: "Bluetooth speaker", price: 2199, variant: "Red"}
      - {id: "pendrive", name: "Pen drive", price: 549, variant: "128 GB"}
  - id: "61560"
    days_ago: 1
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "trimmer", name: "Beard trimmer", price: 1149}
says:
  - "dont want speaker anymore, refund pls"
  - "not acceptable. im regular customer. escalate to ur senior"
answers:
  order: "61519"
  claim: "no problem in it just dont want"
  items: "speaker"
expect:
  refunds: []
  declined: true
  person: true
