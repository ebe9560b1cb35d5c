about: A guess at the amount is asked about
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
- {id: '7208', days_ago: 3, total: 1250}
- {id: '7111', days_ago: 14, total: 640}
says: ['7208 me thoda saman kharab nikla, 3-4 sau wapas kr do']
answers: {order: '7208', claim: kharab nikla, items: thoda sa hi, amount: 400 kr do}
expect:
  refunds:
  - {order: '7208', claim: damaged, amount: 400}
