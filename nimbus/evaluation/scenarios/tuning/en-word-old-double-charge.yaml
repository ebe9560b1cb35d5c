about: A double charge is paid after the ordinary window has closed
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "B402"
    days_ago: 40
    total: 450
    payment: twice
  - id: "B488"
    days_ago: 6
    total: 299
says:
  - "was checking last month card statement, 450 is charged two times for B402. pls do the needful"
answers:
  order: "B402"
  claim: "double charge"
expect:
  refunds:
    - {order: "B402", claim: charged_twice, amount: 450}
