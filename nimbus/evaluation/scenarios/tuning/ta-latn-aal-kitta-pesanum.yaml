about: Asking for a person, in a burst
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: '5932'
    days_ago: 4
    total: 760
  - id: '5871'
    days_ago: 9
    total: 310
says:
  - - bot venam
    - yaravadhu aal kitta pesanum
    - call panna sollunga
expect:
  refunds: []
  person: true
