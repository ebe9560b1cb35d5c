about: A wrong item above the courtesy cap is reviewed
language: en
policy: ../policies/on_their_word.yaml
orders:
  - id: "A412"
    days_ago: 5
    total: 2350
  - id: "A390"
    days_ago: 14
    total: 380
says:
  - "A412 totally diffrent product sent, this is some other persons parcel i think. full refund"
answers:
  order: "A412"
  claim: "wrong product"
  items: "all"
expect:
  refunds:
    - {order: "A412", claim: wrong_item, amount: 2350, reviewed: true}
