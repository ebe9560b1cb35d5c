about: 'Trap: damage above what is taken on trust is reviewed'
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '2193'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: jacket, name: Bomber jacket, variant: Black / XL, price: 2899}
      - {id: cap, name: Cap, price: 299}
  - id: '2080'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: track, name: Track pants, price: 799}
says:
  - 2899 ku vangunadhu zip odanju thaiyal kizhinju vandhuruku bro. udane refund podunga check lam panna time illa
answers:
  order: jacket order
  claim: damage ah vandhuchu
  items: jacket
expect:
  refunds:
    - {order: '2193', claim: damaged, items: {jacket: 1}, amount: 2899, reviewed: true}
