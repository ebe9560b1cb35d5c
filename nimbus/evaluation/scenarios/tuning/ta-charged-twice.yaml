about: A real double charge on an order with no items
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: '7463'
    days_ago: 9
    total: 1840
    payment: twice
  - id: '7520'
    days_ago: 3
    total: 390
says:
  - ஒரே ஆர்டருக்கு ரெண்டு தடவ பணம் எடுத்துட்டீங்க 1840 ரூபா
answers:
  order: '7463'
  claim: இரண்டு முறை பணம் போயிருக்கு
expect:
  refunds:
    - {order: '7463', claim: charged_twice, amount: 1840}
