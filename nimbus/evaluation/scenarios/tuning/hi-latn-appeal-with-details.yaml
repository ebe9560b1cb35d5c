about: A change of mind is refused, and the appeal's details only join the case
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: '7458'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: watch, name: Smart watch, variant: Rose gold, price: 2799}
      - {id: strap, name: Spare strap, price: 299}
  - id: '7311'
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: drive, name: Pen drive, price: 449}
says:
  - watch pasand nhi aayi wapas le lo paise do
  - ye to galat baat h, kisi senior se check karwao
  - 7458 h order, watch ki seal bhi nhi kholi, 2799 refund banta h unko bol dena
answers:
  order: '7458'
  claim: bas pasand nhi aayi
  items: watch
expect:
  refunds: []
  declined: true
  person: true
