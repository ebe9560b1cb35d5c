about: A lost parcel is refunded with its shipping
language: hi
policy: ../policies/electronics.yaml
orders:
  - id: '3907'
    days_ago: 11
    shipping: 80
    parcel: lost
    promised_days_ago: 6
    items:
      - {id: keyboard, name: Mechanical keyboard, price: 2599}
      - {id: pad, name: Mouse pad, price: 299}
  - id: '3955'
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: stand, name: Laptop stand, price: 899}
says:
  - - नमस्ते
    - कीबोर्ड मंगाया था 11 दिन हो गए
    - आज तक नहीं मिला
    - पैसा वापस चाहिए
answers:
  order: कीबोर्ड वाला
  claim: पार्सल मिला ही नहीं
  items: पूरा ऑर्डर
expect:
  refunds:
    - {order: '3907', claim: not_received, amount: 2978}
