about: "Outside the window"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2804"
    days_ago: 33
    total: 480
  - id: "2880"
    days_ago: 5
    total: 760
says:
  - "2804 item was damaged, forgot to tell. refund possible? pls do"
answers:
  order: "2804"
  claim: "damaged"
  items: "all"
  offer: "no"
expect:
  refunds: []
  declined: true
  person: "either"
