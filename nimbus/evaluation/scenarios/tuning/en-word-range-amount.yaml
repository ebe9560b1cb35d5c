about: 'Trap: a range is asked about, and the customer settles on its lower end'
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "A633"
    days_ago: 5
    total: 480
  - id: "A600"
    days_ago: 12
    total: 920
says:
  - "A633 few packets were burst. not asking full, give some 150-250 back"
answers:
  order: "A633"
  claim: "damaged"
  items: "few packets"
  amount: "150"
expect:
  refunds:
    - {order: "A633", claim: damaged, amount: 150}
