about: 'Trap: of two alike, the one named by colour goes back, less the fee'
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '4826'
    days_ago: 6
    shipping: 40
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: pink, name: Anarkali kurti, variant: Pink / M, price: 1299}
      - {id: blue, name: Anarkali kurti, variant: Blue / M, price: 1099}
  - id: '4700'
    days_ago: 14
    parcel: delivered
    delivered_days_ago: 11
    items:
      - {id: legging, name: Leggings, price: 349}
says:
  - பிங்க் சூப்பரா இருக்கு. நீல கலர் குர்த்தி எனக்கு பிடிக்கல ரிட்டர்ன் பண்ணி பணம் வேணும்
answers:
  order: '4826'
  claim: பிடிக்கல அவ்வளவுதான்
  items: நீல கலர் மட்டும்
expect:
  refunds:
    - {order: '4826', claim: unwanted, items: {blue: 1}, amount: 1049}
