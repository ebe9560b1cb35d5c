about: "Asks after a refund that awaits a return"
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: "3840"
    days_ago: 8
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 4
    earlier_refund: {claim: "unwanted", items: {jeans: 1}}
    items:
      - {id: "jeans", name: "Bootcut jeans", price: 1349}
      - {id: "top", name: "Peplum top", price: 599}
  - id: "3902"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "sandals", name: "Sandals", price: 699}
says:
  - "jeans ku already refund request potruken athu enna nilamai la iruku"
answers:
  order: "3840"
  claim: "munnadi potta refund status theriyanum"
expect:
  refunds:
    - {order: "3840", claim: "unwanted", amount: 1299, items: {jeans: 1}}
  person: false
  mentions: ["₹1,299"]
