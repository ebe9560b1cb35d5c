about: "A decline is appealed"
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: "6704"
    days_ago: 6
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "keyboard", name: "Mechanical keyboard", price: 3299}
      - {id: "rest", name: "Wrist rest", price: 399}
  - id: "6615"
    days_ago: 13
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 10
    items:
      - {id: "hub", name: "USB hub", price: 699}
says:
  - "keyboard chal to sahi rha par mujhe jama nhi, return krna h"
  - "ye faisla manzur nhi mujhe, senior se dubara check karwao"
  - "3 saal se customer hu ye bhi bata dena unko"
answers:
  order: "6704"
  claim: "bas pasand nahi aya"
  items: "keyboard"
expect:
  person: true
  declined: true
