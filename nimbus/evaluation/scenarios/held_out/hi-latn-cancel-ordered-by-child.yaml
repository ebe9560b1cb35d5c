about: "Cancels an undispatched order, with shipping"
language: hi-latn
policy: ../policies/home.yaml
orders:
  - id: "8842"
    days_ago: 1
    shipping: 120
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "lamp", name: "Floor lamp", price: 2350}
      - {id: "bulb", name: "LED bulb", price: 180, quantity: 2}
  - id: "8810"
    days_ago: 3
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "rack", name: "Shoe rack", price: 1490}
says:
  - "bete ne galti se kal lamp aur bulb order kr diye, mat bhejna cancle krdo"
answers:
  order: "kal wala lamp ka"
  claim: "order cancel krna h"
  items: "pura order"
expect:
  refunds:
    - {order: "8842", claim: "cancel", amount: 2830}
  person: false
