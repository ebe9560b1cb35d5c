about: "The wrong colour, of two like items"
language: hi
policy: ../policies/home.yaml
orders:
  - id: "3925"
    days_ago: 5
    shipping: 60
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "green", name: "Cotton bedsheet", price: 899, variant: "Green"}
      - {id: "white", name: "Cotton bedsheet", price: 949, variant: "White"}
  - id: "3970"
    days_ago: 1
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "mop", name: "Spin mop", price: 1199}
says:
  - "हरी बेडशीट की जगह भूरी भेज दी आपने। सफेद वाली सही है। हरी का पैसा वापस चाहिए"
answers:
  order: "3925"
  claim: "गलत रंग भेजा"
  items: "हरी वाली"
expect:
  refunds:
    - {order: "3925", claim: "wrong_item", amount: 899, items: {green: 1}}
  person: false
