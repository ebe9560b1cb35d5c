about: Money left the bank and no order was made
language: ta
policy: ../policies/electronics.yaml
orders:
  - id: '6140'
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: charger, name: Fast charger, price: 899}
  - id: '6072'
    days_ago: 14
    parcel: delivered
    delivered_days_ago: 10
    items:
      - {id: guard, name: Screen guard, price: 199}
says:
  - நேத்து ராத்திரி டேப்லெட் வாங்க 8999 கட்டினேன் அக்கவுண்ட்ல பணம் போயிடுச்சு ஆனா ஆர்டர் எதுவும் காட்டல மெசேஜும் வரல ரொம்ப பயமா இருக்கு
answers:
  order: ஆர்டர் நம்பரே வரல
  claim: பணம் போச்சு ஆர்டர் ஆகல
expect:
  refunds: []
  person: true
