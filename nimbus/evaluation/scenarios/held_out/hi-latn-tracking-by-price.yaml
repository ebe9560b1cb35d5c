about: "Asks after a parcel named by its price"
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: "3318"
    days_ago: 3
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "watch", name: "Smart watch", price: 2799, variant: "Black"}
  - id: "3325"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "mouse", name: "Wireless mouse", price: 649}
      - {id: "pad", name: "Mouse pad", price: 199}
  - id: "3190"
    days_ago: 12
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 8
    items:
      - {id: "cable", name: "HDMI cable", price: 299}
says:
  - ["hlo", "2799 wala kidhar tk pahucha??"]
answers:
  order: "smart watch wala"
  claim: "bas pata krna h kab ayega"
expect:
  person: false
  mentions: ["TRK3318"]
