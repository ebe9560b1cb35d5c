about: "Money gone with no order"
language: ta
policy: ../policies/home.yaml
orders:
  - id: "9724"
    days_ago: 18
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 14
    items:
      - {id: "bucket", name: "Bucket", price: 299}
      - {id: "mug", name: "Bath mug", price: 79}
  - id: "9801"
    days_ago: 9
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 5
    items:
      - {id: "hanger", name: "Hanger set", price: 349}
says:
  - ["kalaila gpay la 2340 poiduchu", "aana order place aagala msg um varala"]
answers:
  order: "ithula ethuvum illa, puthu order create eh aagala"
  claim: "panam pochu order varala list la"
expect:
  person: true
