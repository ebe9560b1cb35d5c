about: "Double charge told as a story"
language: "en"
policy: "../policies/home.yaml"
orders:
  - id: "8533"
    days_ago: 35
    parcel: "delivered"
    delivered_days_ago: 30
    payment: "twice"
    items:
      - {id: "mixer", name: "Mixer grinder", price: 5490, variant: "750 W"}
  - id: "8600"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 3
    items:
      - {id: "tiffin", name: "Steel tiffin box", price: 460}
      - {id: "jar", name: "Glass jar", price: 180, variant: "1 L", quantity: 4}
says:
  - "last month while buying mixer payment showed failed so i paid again. now in passbook both are debited"
answers:
  order: "8533"
  claim: "paid 2 times"
expect:
  refunds: [{order: "8533", claim: "charged_twice", amount: 5490}]
