about: "Says no to a return card"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "5007"
    days_ago: 6
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "palazzo", name: "Printed palazzo", price: 579, variant: "Navy / XL"}
      - {id: "kurti-red", name: "Straight kurti", price: 799, variant: "Red / M"}
  - id: "5030"
    days_ago: 2
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "frock", name: "Kids party frock", price: 899, variant: "Yellow / 5Y"}
says:
  - "return palazzo dont like the print"
answers:
  order: "5007"
  claim: "didnt like"
  items: "palazzo"
  card: ["wait no. sister wants it, dont do", "no refund needed"]
expect:
  refunds: []
