about: "Lowers the amount at the card"
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: "1357"
    days_ago: 4
    total: 480
  - id: "1262"
    days_ago: 15
    total: 990
says:
  - "1357 la bottle odanju leak aagi vanthuchu refund venum"
answers:
  order: "1357"
  claim: "odanju vanthuchu"
  amount: "200"
  card: "illa avlo venam paathi nalla than iruku 200 pothum"
expect:
  refunds:
    - {order: "1357", claim: "damaged", amount: 200}
  person: false
