about: A change of address goes to a person, and the order is not cancelled
language: hi
policy: ../policies/home.yaml
orders:
  - id: '9473'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: rack, name: Shoe rack, price: 1899}
      - {id: hook, name: Wall hooks, price: 199, quantity: 2}
  - id: '9302'
    days_ago: 16
    parcel: delivered
    delivered_days_ago: 11
    items:
      - {id: bin, name: Pedal bin, price: 649}
says:
  - कल वाले ऑर्डर में पुराना पता डल गया। कैंसल मत करना बस पता बदल दो, अब हम इंदौर विजय नगर में हैं
answers:
  order: '9473'
  claim: पता बदलना है
expect:
  refunds: []
  person: true
