about: A refund that waits for a reviewer is withdrawn
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: '5409'
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 3
    earlier_refund: {claim: damaged, items: {band: 1}}
    items:
      - {id: band, name: Fitness band, price: 2199}
      - {id: strap, name: Spare strap, price: 249}
  - id: '5466'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: scale, name: Digital scale, price: 799}
says:
  - பேண்ட் சார்ஜ் போட்டதும் சரியாயிடுச்சு. நான் கேட்ட ரீஃபண்ட் இனி தேவையில்லை வாபஸ் வாங்கிக்கிறேன்
answers:
  order: '5409'
  claim: ரீஃபண்ட் கோரிக்கையை வாபஸ் வாங்கணும்
expect:
  refunds: []
