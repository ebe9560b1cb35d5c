about: "Asks after a refund already paid"
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: "2486"
    days_ago: 9
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 5
    earlier_refund: {claim: "damaged", items: {vase: 1}}
    items:
      - {id: "vase", name: "Ceramic vase", price: 1150}
      - {id: "tray", name: "Wooden tray", price: 690}
  - id: "2533"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "clock", name: "Wall clock", price: 799}
says:
  - "vase ke paise ka kya hua? parso request dali thi"
answers:
  order: "2486"
  claim: "pehle wale refund ka status janna h"
expect:
  refunds:
    - {order: "2486", claim: "damaged", amount: 1150, items: {vase: 1}}
  person: false
  mentions: ["₹1,150"]
