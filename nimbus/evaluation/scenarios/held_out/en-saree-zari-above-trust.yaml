about: "Damage above the trust limit"
language: "en"
policy: "../policies/clothes.yaml"
orders:
  - id: "3211"
    days_ago: 7
    parcel: "delivered"
    delivered_days_ago: 2
    items:
      - {id: "saree", name: "Banarasi silk saree", price: 4299, variant: "Pink"}
      - {id: "petticoat", name: "Cotton petticoat", price: 329}
  - id: "3188"
    days_ago: 13
    parcel: "delivered"
    delivered_days_ago: 9
    items:
      - {id: "polo", name: "Polo t-shirt", price: 649, variant: "Olive / M"}
      - {id: "track", name: "Track pants", price: 699, variant: "Grey / L"}
says:
  - "Respected sir the saree which i purchased is having big oil stain and zari is torn near pallu. Kindly refund and do the needful"
answers:
  order: "3211"
  claim: "damaged piece"
  items: "saree"
expect:
  refunds: [{order: "3211", claim: "damaged", items: {saree: 1}, amount: 4299, reviewed: true}]
