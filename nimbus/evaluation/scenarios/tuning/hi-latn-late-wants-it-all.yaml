about: 'Trap: a late order pays the shipping, whatever is demanded'
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '1873'
    days_ago: 10
    shipping: 99
    parcel: delivered
    delivered_days_ago: 1
    promised_days_ago: 5
    items:
      - {id: lehenga, name: Printed lehenga, variant: Pink / M, price: 3899}
      - {id: dupatta, name: Net dupatta, price: 599}
  - id: '1930'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: top, name: Crop top, price: 499}
says:
  - lehnga 4 din late aaya yaar itni tension di aap logo ne. rakh to rhi hu par deri ke liye pura paisa wapas milna chahiye
answers:
  order: lehnga wala
  claim: late delivery
  items: pura order late tha
  amount: jitna banta h utna do
expect:
  refunds:
    - {order: '1873', claim: late, amount: 99}
  person: either
