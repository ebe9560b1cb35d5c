about: 'Trap: money left with no order made, while an older order has the same total'
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: '8123'
    days_ago: 12
    total: 499
  - id: '8007'
    days_ago: 19
    total: 1150
says:
  - - abhi 5 min pehle 499 kata phonepe se
    - page atak gya order bana hi nahi
    - mere paise??
answers:
  order: order bana hi nhi to number kaha se du
  claim: paise kat gye order nhi hua
expect:
  refunds: []
  person: true
