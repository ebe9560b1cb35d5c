about: "Tracks, then cancels, while another refund waits"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "63120"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 3
    earlier_refund: {claim: "damaged", items: {trimmer: 1}}
    items:
      - {id: "trimmer", name: "Beard trimmer", price: 1149}
  - id: "63175"
    days_ago: 2
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "watch", name: "Smart watch", price: 3299, variant: "Blue"}
says:
  - "where is my watch order"
  - "still not shipped ah. cancel that order then"
answers:
  order: "63175"
  claim: "cancel the watch order"
  items: "watch"
expect:
  refunds: [{order: "63120", claim: "damaged", items: {trimmer: 1}, amount: 1149, reviewed: true}, {order: "63175", claim: "cancel", amount: 3299}]
