about: A lost parcel is refunded in full
language: ta
policy: ../policies/home.yaml
orders:
- id: '4286'
  days_ago: 13
  shipping: 90
  parcel: lost
  promised_days_ago: 6
  items:
  - id: mixer
    name: Mixer grinder
    price: 3450
  - id: jar
    name: Chutney jar
    price: 420
- id: '4370'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 2
  items:
  - id: knife
    name: Knife set
    price: 590
says:
- - mixer order panni 2 vaaram aaga pogudhu
  - innum vandhu serala
  - ini venam panam thirupi anupunga
answers:
  order: mixer order
  claim: parcel kedaikave illa
  items: ellame
expect:
  refunds:
  - order: '4286'
    claim:
    - not_received
    - cancel
    amount: 3960
  person: false
