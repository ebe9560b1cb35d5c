about: A late order gets the fixed sum
language: hi
policy: ../policies/home.yaml
orders:
  - id: '6534'
    days_ago: 12
    shipping: 70
    parcel: delivered
    delivered_days_ago: 2
    promised_days_ago: 6
    items:
      - {id: diya, name: Brass lamp, price: 1199, quantity: 2}
      - {id: toran, name: Door hanging, price: 449}
  - id: '6620'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: mat, name: Yoga mat, price: 699}
says:
  - पूजा के लिए पीतल के दीये मंगाए थे तारीख निकलने के चार दिन बाद पहुंचे। सामान ठीक है रख रहे हैं पर देरी का कुछ तो मुआवजा दीजिए
answers:
  order: '6534'
  claim: देर से आया
  items: पूरा ऑर्डर
expect:
  refunds:
    - {order: '6534', claim: late, amount: 100}
