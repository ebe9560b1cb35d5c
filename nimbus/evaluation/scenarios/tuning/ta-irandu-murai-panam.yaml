about: A double charge with evidence
language: ta
policy: ../policies/on_their_word.yaml
orders:
- {id: '4048', days_ago: 10, total: 1890, payment: twice}
- {id: '4162', days_ago: 2, total: 560}
says:
- [ஆர்டர் 4048, ரெண்டு தடவ பணம் எடுத்துட்டாங்க]
answers: {order: '4048', claim: இரண்டு முறை பணம் போச்சு}
expect:
  refunds:
  - {order: '4048', claim: charged_twice, amount: 1890}
