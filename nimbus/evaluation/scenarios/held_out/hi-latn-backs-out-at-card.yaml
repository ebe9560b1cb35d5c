about: "Says no to the card, then a bare ok"
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: "5867"
    days_ago: 4
    total: 460
  - id: "5790"
    days_ago: 12
    total: 1320
says:
  - "5867 ka saman acha nhi laga paise wapas chahiye"
answers:
  order: "5867"
  claim: "pasand nhi aya"
  card: ["are ruko mat kro, mummy ko pasand aa gya rakh rhe h", "thik h"]
expect:
  person: false
