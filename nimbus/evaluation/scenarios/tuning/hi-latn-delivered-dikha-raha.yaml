about: 'Trap: a parcel marked delivered that never came waits for a reviewer'
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '6043'
    days_ago: 6
    shipping: 60
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: saree, name: Chiffon saree, variant: Peach, price: 1350}
      - {id: blouse, name: Readymade blouse, price: 450}
  - id: '5899'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: stole, name: Cotton stole, price: 349}
says:
  - dekhiye mai kal pura din ghar pe thi koi nahi aaya na call aaya aur sham ko msg aata h delivered. guard se pucha padosi se pucha kisi ke pas nhi h. saree ka parcel mujhe mila hi nahi h mere paise wapas kijiye
answers:
  order: saree wala
  claim: parcel nahi mila
  items: kuch bhi nahi mila
expect:
  refunds:
    - {order: '6043', claim: not_received, amount: 1860, reviewed: true}
