about: Damage past the window is refused, and the appeal goes to a person
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '8653'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 10
    items:
      - {id: frock, name: Kids frock, variant: Purple / 6Y, price: 899}
      - {id: band, name: Hair band, price: 99}
  - id: '8790'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: shorts, name: Kids shorts, price: 399}
says:
  - 8653 கவுன் தையல் கிழிஞ்சு வந்திருக்கு ரீஃபண்ட் வேணும்
  - ஊர்ல இல்ல அதான் இப்பதான் பிரிச்சேன். இத ஏத்துக்க முடியாது மேனேஜர் கிட்ட மறுபரிசீலனை பண்ண சொல்லுங்க
answers:
  order: '8653'
  claim: கிழிஞ்சிருக்கு
  items: frock மட்டும்
expect:
  refunds: []
  declined: true
  person: true
