about: Messages that cannot be understood fetch a person
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B905"
    days_ago: 4
    total: 410
  - id: "B880"
    days_ago: 9
    total: 260
says:
  - "that thing from before"
  - "u know na the same one"
  - "arre like i told that day"
  - "tht only"
expect:
  refunds: []
  person: true
