about: The order to cancel is corrected at the card
language: hi
policy: ../policies/electronics.yaml
orders:
- id: '8421'
  days_ago: 1
  shipping: 40
  parcel: undispatched
  items:
  - id: trimmer
    name: Beard trimmer
    price: 1349
- id: '8409'
  days_ago: 2
  parcel: undispatched
  items:
  - id: headphones
    name: Headphones
    price: 1999
  - id: stand
    name: Headphone stand
    price: 399
- id: '8233'
  days_ago: 14
  parcel: delivered
  delivered_days_ago: 10
  items:
  - id: mouse
    name: Mouse
    price: 499
says:
- ऑर्डर 8421 कैंसिल करना है
answers:
  order:
  - 8409 हेडफोन वाला
  claim: कैंसिल करना है
  items: पूरा
  card: रुको गलत नंबर लिख दिया, ये नहीं 8409 वाला
expect:
  refunds:
  - order: '8409'
    claim: cancel
    amount: 2398
  person: false
