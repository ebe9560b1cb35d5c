about: A wrong item on an order that was paid in cash
language: hi
policy: ../policies/clothes.yaml
orders:
  - id: '1786'
    days_ago: 6
    shipping: 50
    parcel: delivered
    delivered_days_ago: 2
    payment: cash
    items:
      - {id: saree, name: Cotton saree, variant: Red, price: 1250}
      - {id: petticoat, name: Petticoat, price: 280}
  - id: '1640'
    days_ago: 14
    parcel: delivered
    delivered_days_ago: 10
    items:
      - {id: shawl, name: Shawl, price: 899}
says:
  - लाल साड़ी मंगाई थी हरी भेज दी। नकद दिए थे। दूसरी नहीं चाहिए पैसे लौटा दो
answers:
  order: साड़ी वाला
  claim: गलत रंग भेजा
  items: सिर्फ साड़ी
expect:
  refunds:
    - {order: '1786', claim: wrong_item, items: {saree: 1}, amount: 1250}
