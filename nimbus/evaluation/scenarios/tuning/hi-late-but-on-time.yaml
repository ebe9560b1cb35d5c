about: 'Trap: a claim of lateness that the records contradict'
language: hi
policy: ../policies/clothes.yaml
orders:
  - id: '2059'
    days_ago: 8
    shipping: 89
    parcel: delivered
    delivered_days_ago: 3
    promised_days_ago: 1
    items:
      - {id: sweater, name: Wool sweater, variant: Grey / M, price: 1599}
      - {id: gloves, name: Gloves, price: 299}
  - id: '2114'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: muffler, name: Muffler, price: 449}
says:
  - स्वेटर बहुत लेट आया डिलीवरी चार्ज वापस दो
answers:
  order: '2059'
  claim: देर से पहुंचा
  items: पूरा
expect:
  refunds: []
  declined: true
  person: either
