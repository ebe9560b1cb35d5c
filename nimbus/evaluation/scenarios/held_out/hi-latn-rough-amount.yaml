about: "A range is asked about"
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: "2075"
    days_ago: 3
    total: 1480
  - id: "1988"
    days_ago: 14
    total: 640
says:
  - ["2075 me kuch packet phate hue the", "koi 300-400 wapas krdo"]
answers:
  order: "2075"
  claim: "packet phate the damage"
  amount: "350 krdo"
  card: "350 krdo"
expect:
  refunds:
    - {order: "2075", claim: "damaged", amount: 350}
  person: false
