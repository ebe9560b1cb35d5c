about: "Appeals against the window"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2911"
    days_ago: 28
    total: 450
  - id: "2975"
    days_ago: 4
    total: 990
says:
  - "refund 2911 wrong item came"
  - "father was admitted in hospital thats why couldnt msg earlier. pls let someone from team review"
answers:
  order: "2911"
  claim: "wrong item"
  items: "all"
expect:
  refunds: []
  declined: true
  person: true
