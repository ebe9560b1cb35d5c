about: "Another kind of claim, for part of an order"
language: hi
policy: ../policies/on_their_word.yaml
orders:
  - id: "2314"
    days_ago: 2
    total: 940
  - id: "2207"
    days_ago: 11
    total: 415
says:
  - ["2314 पर कूपन लगाया था पर छूट मिली नहीं", "150 रुपये ज्यादा ले लिए वो लौटा दो"]
answers:
  order: "2314"
  claim: "कुछ और बात है, कूपन की छूट नहीं लगी"
  amount: "150"
expect:
  refunds:
    - {order: "2314", claim: "other", amount: 150}
  person: false
