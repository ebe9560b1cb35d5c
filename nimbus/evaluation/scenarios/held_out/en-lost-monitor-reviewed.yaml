about: "Lost parcel above the review threshold"
language: "en"
policy: "../policies/electronics.yaml"
orders:
  - id: "61922"
    days_ago: 12
    parcel: "lost"
    promised_days_ago: 7
    items:
      - {id: "monitor", name: "LED monitor", price: 8999, variant: "24 inch"}
      - {id: "mouse", name: "Wireless mouse", price: 599}
  - id: "61980"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "cable", name: "USB-C cable", price: 249, quantity: 2}
says:
  - "61922 not recieved till date. almost 10k i paid. want full refund"
answers:
  order: "61922"
  claim: "not received"
  items: "both items"
expect:
  refunds: [{order: "61922", claim: "not_received", amount: 9598, reviewed: true}]
