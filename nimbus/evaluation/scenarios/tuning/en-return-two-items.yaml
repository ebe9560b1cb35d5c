about: Two items go back and a third is kept
language: en
policy: ../policies/home.yaml
orders:
  - id: "5930"
    days_ago: 16
    shipping: 70
    parcel: delivered
    delivered_days_ago: 11
    items:
      - {id: curtain-green, name: Door curtain, variant: Green, price: 680, quantity: 2}
      - {id: curtain-beige, name: Door curtain, variant: Beige, price: 720}
      - {id: towel, name: Bath towel, variant: Yellow, price: 380}
  - id: "5975"
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: kettle, name: Electric kettle, variant: 1.5 litre, price: 1150}
says:
  - "want to return both green curtains and the towel, wife didnt like. beige one we r keeping"
answers:
  order: "curtains order"
  claim: "dont like them"
  items: "2 green curtains and towel"
expect:
  refunds:
    - {order: "5930", claim: unwanted, items: {curtain-green: 2, towel: 1}, amount: 1740}
