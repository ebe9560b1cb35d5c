about: One torn item, told in four quick messages
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2101"
    days_ago: 6
    shipping: 60
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: kurti, name: Rayon kurti, variant: Mustard / L, price: 899}
      - {id: dupatta, name: Chiffon dupatta, variant: Pink, price: 349}
      - {id: palazzo, name: Palazzo pants, variant: White / L, price: 649}
  - id: "2144"
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: jeans, name: Slim fit jeans, variant: Black / 32, price: 1499}
      - {id: belt, name: Leather belt, variant: Brown, price: 499}
says:
  - ["hello", "kurti recieved", "sleeve torn near the stiching", "refund pls"]
answers:
  order: "kurti order"
  claim: "torn sleeve"
  items: "kurti only"
expect:
  refunds:
    - {order: "2101", claim: damaged, items: {kurti: 1}, amount: 899}
