about: Damage above the sum taken on trust, in a long ramble
language: en
policy: ../policies/clothes.yaml
orders:
  - id: "2418"
    days_ago: 7
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: saree, name: Banarasi silk saree, variant: Maroon, price: 4299}
      - {id: blouse, name: Readymade blouse, variant: Gold / 36, price: 799}
  - id: "2377"
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: frock, name: Party frock, variant: Red / 5-6 years, price: 950}
says:
  - "Dear sir/madam, I had purchased one silk saree for my cousin sisters engagement which is on coming sunday, I was so excited and told everyone about your shop. Today I opened it to give for fall and pico and the zari border is ripped almost one feet. Very much disappointed, now I have to run to market last minute. Kindly refund the saree amount and oblige."
answers:
  order: "the saree order"
  claim: "border is ripped"
  items: "only saree"
expect:
  refunds:
    - {order: "2418", claim: damaged, items: {saree: 1}, amount: 4299, reviewed: true}
