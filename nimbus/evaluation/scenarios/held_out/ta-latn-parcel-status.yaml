about: "Asks where a parcel is"
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: "2398"
    days_ago: 4
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "saree", name: "Cotton saree", price: 1250}
      - {id: "skirt", name: "Inskirt", price: 250}
  - id: "2281"
    days_ago: 13
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "kurti", name: "Printed kurti", price: 649}
says:
  - ["akka", "saree order pottu 4 naal aachu", "epo varum tracking edhachum iruka"]
answers:
  order: "saree order thaan"
  claim: "parcel enga irukunu sollunga"
expect:
  person: false
  mentions: ["TRK2398"]
