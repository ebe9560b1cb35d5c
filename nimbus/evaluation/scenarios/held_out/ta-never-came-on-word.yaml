about: "Not received is reviewed by rule"
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: "3907"
    days_ago: 12
    total: 1640
  - id: "3988"
    days_ago: 4
    total: 310
says:
  - ["1640 ரூபாய் ஆர்டர் வந்தே சேரல", "12 நாள் ஆச்சு பணத்த திருப்பி அனுப்புங்க"]
answers:
  order: "3907"
  claim: "பொருள் கிடைக்கவே இல்லை"
expect:
  refunds:
    - {order: "3907", claim: "not_received", amount: 1640, reviewed: true}
  person: false
