about: "Cancels an order named by its date"
language: ta
policy: ../policies/home.yaml
orders:
  - id: "3286"
    days_ago: 1
    shipping: 50
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "tawa", name: "Dosa tawa", price: 890}
      - {id: "box", name: "Spice box", price: 460}
  - id: "3241"
    days_ago: 4
    shipping: 50
    parcel: "undispatched"
    promised_days_ago: -5
    items:
      - {id: "stool", name: "Plastic stool", price: 380, quantity: 2}
says:
  - "நேத்து போட்ட ஆர்டர் அனுப்ப வேண்டாம் கேன்சல் பண்ணிடுங்க"
answers:
  order: "நேத்து போட்டது, தோசை தவா"
  claim: "ஆர்டர் கேன்சல்"
  items: "எல்லாமே"
expect:
  refunds:
    - {order: "3286", claim: "cancel", amount: 1400}
  person: false
