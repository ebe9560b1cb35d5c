about: "A recorded double charge"
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: "5429"
    days_ago: 5
    total: 1275
    payment: "twice"
  - id: "5310"
    days_ago: 16
    total: 480
says:
  - "5429 க்கு அக்கவுண்ட்ல ரெண்டு தடவ பணம் பிடிச்சிருக்காங்க பாருங்க"
answers:
  order: "5429"
  claim: "ரெண்டு முறை பணம் போயிருக்கு"
expect:
  refunds:
    - {order: "5429", claim: "charged_twice", amount: 1275}
  person: false
