about: "Cancelling after dispatch is declined"
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: "4470"
    days_ago: 3
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "speaker", name: "Bluetooth speaker", price: 1999, variant: "Blue"}
  - id: "4391"
    days_ago: 11
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 7
    items:
      - {id: "drive", name: "Pen drive", price: 549}
says:
  - "speaker ka order cancel maro dukan pe sasta mil rha"
answers:
  order: "speaker"
  claim: "cancel krna h"
  items: "speaker"
  offer: "nahi rehne do"
expect:
  person: "either"
  declined: true
