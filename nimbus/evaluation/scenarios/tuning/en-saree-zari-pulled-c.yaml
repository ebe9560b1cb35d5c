about: One damaged item, told in a burst
language: en
policy: ../policies/clothes.yaml
orders:
- id: '5211'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 2
  shipping: 60
  items:
  - {id: saree, name: Chanderi saree, variant: Maroon, price: 1849}
  - {id: petticoat, name: Cotton petticoat, price: 299}
- id: '5240'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - {id: frock, name: Girls party frock, variant: Peach / 5Y, price: 899}
  - {id: clips, name: Hair clips set, price: 149}
says:
- [hello mam, saree opened today only, zari is fully pulled out n one hole near pallu, kindly refund]
answers: {order: maroon saree order, claim: 'hole is there, damaged piece', items: saree only petticoat is fine}
expect:
  refunds:
  - order: '5211'
    claim: damaged
    items: {saree: 1}
    amount: 1849
  person: false
