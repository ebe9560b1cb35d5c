about: Tracking for a parcel on its way
language: hi
policy: ../policies/home.yaml
orders:
- id: '6139'
  days_ago: 4
  shipping: 79
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: bedsheet
    name: Double bedsheet
    variant: Floral
    price: 990
    tags: [regular]
  - id: pillow
    name: Pillow
    price: 450
    quantity: 2
    tags: [regular]
- id: '5980'
  days_ago: 21
  shipping: 79
  parcel: delivered
  delivered_days_ago: 16
  promised_days_ago: 15
  items:
  - id: clock
    name: Wall clock
    price: 780
    tags: [regular]
says: [चादर तकिये कब तक पहुंचेंगे]
answers: {order: चादर वाला, claim: बस जानना है कहां पहुंचा, items: दोनों}
expect:
  refunds: []
  mentions: [TRK6139]
