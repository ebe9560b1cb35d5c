about: "Another item came in place of one"
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: "8649"
    days_ago: 4
    shipping: 49
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "black", name: "Round neck T-shirt", price: 549, variant: "Black / L"}
      - {id: "olive", name: "Round neck T-shirt", price: 599, variant: "Olive / L"}
      - {id: "track", name: "Track pants", price: 799}
  - id: "8533"
    days_ago: 12
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 8
    items:
      - {id: "cap", name: "Cap", price: 249}
says:
  - "karuppu tshirt ketta edho manja color anupirkinga, athuku mattum refund pannunga"
answers:
  order: "nethu vanthathu"
  claim: "thappana item vanthuruku"
  items: "black tshirt"
expect:
  refunds:
    - {order: "8649", claim: "wrong_item", amount: 549, items: {black: 1}}
  person: false
