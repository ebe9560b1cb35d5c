about: An order named by its day is cancelled before dispatch
language: ta
policy: ../policies/home.yaml
orders:
  - id: '5274'
    days_ago: 0
    shipping: 100
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: stove, name: Gas stove, variant: 2 burner, price: 3299}
      - {id: lighter, name: Gas lighter, price: 149}
  - id: '5231'
    days_ago: 3
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: basket, name: Laundry basket, price: 599}
says:
  - இன்று போட்ட ஆர்டரை ரத்து செய்ய வேண்டும்
answers:
  order: இன்னைக்கு போட்டது, கேஸ் அடுப்பு
  claim: ஆர்டர் கேன்சல்
  items: எல்லாமே
expect:
  refunds:
    - {order: '5274', claim: cancel, amount: 3548}
