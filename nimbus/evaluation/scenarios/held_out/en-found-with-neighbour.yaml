about: "Withdraws a not received claim"
language: "en"
policy: "../policies/on_their_word.yaml"
orders:
  - id: "2574"
    days_ago: 9
    total: 1120
    earlier_refund: {claim: "not_received"}
  - id: "2599"
    days_ago: 2
    total: 260
says:
  - ["parcel found, neighbour aunty had taken", "so cancel my refund request for 2574"]
answers:
  order: "2574"
  claim: "withdraw refund"
expect:
  refunds: []
