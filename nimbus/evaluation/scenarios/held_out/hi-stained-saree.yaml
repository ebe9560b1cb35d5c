about: "Damage above the trusted sum is reviewed"
language: hi
policy: ../policies/clothes.yaml
orders:
  - id: "6482"
    days_ago: 6
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "saree", name: "Banarasi saree", price: 4200, variant: "Red"}
      - {id: "blouse", name: "Blouse piece", price: 450}
  - id: "6377"
    days_ago: 13
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "shawl", name: "Wool shawl", price: 1100}
says:
  - ["नमस्ते", "लाल साड़ी खोली तो पल्लू में बड़ा छेद है", "इसके पैसे लौटा दीजिए"]
answers:
  order: "साड़ी वाला"
  claim: "साड़ी फटी हुई आई"
  items: "केवल साड़ी"
expect:
  refunds:
    - {order: "6482", claim: "damaged", amount: 4200, items: {saree: 1}, reviewed: true}
  person: false
