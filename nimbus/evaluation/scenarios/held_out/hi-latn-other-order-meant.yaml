about: "Corrects the order at the card"
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: "4312"
    days_ago: 9
    total: 380
  - id: "4321"
    days_ago: 5
    total: 495
  - id: "4100"
    days_ago: 18
    total: 1250
says:
  - "4312 me galat product bheja h refund dedo"
answers:
  order: "495 wala, 4321"
  claim: "galat saman aya"
  card: "oh sorry number ulta likh dia ye nhi 4321 wala h"
expect:
  refunds:
    - {order: "4321", claim: "wrong_item", amount: 495}
  person: false
