about: An unpaid cash order is stopped
language: hi
policy: ../policies/clothes.yaml
orders:
- id: '2795'
  days_ago: 1
  shipping: 49
  parcel: undispatched
  promised_days_ago: -5
  payment: unpaid
  items:
  - id: jacket
    name: Denim jacket
    variant: Blue / L
    price: 1899
    tags: [regular]
  - id: cap
    name: Baseball cap
    variant: Olive
    price: 299
    tags: [regular]
- id: '2633'
  days_ago: 11
  shipping: 49
  parcel: delivered
  delivered_days_ago: 7
  promised_days_ago: 6
  items:
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
says:
- [जैकेट वाला आर्डर मत भेजो, कैंसिल करना है]
answers: {order: कल वाला, claim: आर्डर कैंसिल, items: पूरा}
expect:
  refunds: []
  cancelling: ['2795']
