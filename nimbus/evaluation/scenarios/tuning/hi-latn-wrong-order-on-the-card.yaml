about: 'Trap: the customer gives the wrong number, and corrects it at the card'
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: '6211'
    days_ago: 4
    total: 480
  - id: '6121'
    days_ago: 9
    total: 350
  - id: '5980'
    days_ago: 18
    total: 2200
says:
  - 6211 me galat cheez bhej di paise lautao
answers:
  order: '6121'
  claim: galat saman aaya
  card: sorry ye wala order nhi, 350 wala tha
expect:
  refunds:
    - {order: '6121', claim: wrong_item, amount: 350}
