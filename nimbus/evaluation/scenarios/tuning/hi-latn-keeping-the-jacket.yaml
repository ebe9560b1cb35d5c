about: A return that is waiting is withdrawn
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '2764'
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 3
    earlier_refund: {claim: unwanted, items: {jacket: 1}}
    items:
      - {id: jacket, name: Denim jacket, variant: Blue / M, price: 2199}
      - {id: scarf, name: Wool scarf, price: 449}
  - id: '2810'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: tee, name: Graphic T-shirt, price: 549}
says:
  - jacket ka return dala tha na, ab rakh rha hu bhai ko fit aa gyi. refund request hata do
answers:
  order: jacket wala 2764
  claim: refund request wapas leni h
expect:
  refunds: []
