about: A lost parcel is paid in full
language: hi
policy: ../policies/electronics.yaml
orders:
- id: '68352'
  days_ago: 11
  shipping: 49
  parcel: lost
  promised_days_ago: 6
  items:
  - id: trimmer
    name: Beard trimmer
    price: 1199
    tags: [regular]
  - id: charger
    name: Fast charger
    variant: 33W
    price: 899
    tags: [regular]
- id: '68410'
  days_ago: 7
  shipping: 0
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  items:
  - id: earbuds
    name: Wireless earbuds
    variant: Black
    price: 1999
    tags: [regular]
says: ['11 दिन हो गए ट्रिमर वाला पार्सल आया ही नही, पैसा लौटाओ']
answers: {order: '68352', claim: पार्सल नहीं मिला, items: कुछ भी नहीं मिला}
expect:
  refunds:
  - {order: '68352', claim: not_received, amount: 2147}
