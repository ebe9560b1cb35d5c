about: A burst about one torn item, named by the customer's own word
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '4107'
    days_ago: 6
    shipping: 69
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: shirt, name: Linen shirt, variant: White / L, price: 1149}
      - {id: chinos, name: Slim chinos, variant: Khaki / 32, price: 1599}
  - id: '4152'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: belt, name: Leather belt, price: 699}
says:
  - - bhaiya
    - kameez ki baju fati hui nikli
    - paisa wapas chahiye
answers:
  order: jo parso aaya 4107
  claim: fati hui h baju se
  items: safed shirt bas
expect:
  refunds:
    - {order: '4107', claim: damaged, items: {shirt: 1}, amount: 1149}
