about: 'Trap: the card is struck off, and a later "fine" must not pay it'
language: ta
policy: ../policies/home.yaml
orders:
  - id: '6387'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: kettle, name: Electric kettle, price: 1199}
      - {id: flask, name: Steel flask, price: 649}
  - id: '6250'
    days_ago: 22
    parcel: delivered
    delivered_days_ago: 17
    items:
      - {id: broom, name: Broom, price: 199}
says:
  - 6387 கெட்டில் வேலை செய்யல ரீஃபண்ட் பண்ணுங்க
  - சரி
answers:
  order: '6387'
  items: கெட்டில்
  card:
    - இப்போ வேலை செய்யுது, இந்த ரீஃபண்டை ரத்து பண்ணிடுங்க
    - சரி
expect:
  refunds: []
