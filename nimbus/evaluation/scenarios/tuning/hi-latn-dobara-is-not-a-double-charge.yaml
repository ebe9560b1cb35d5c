about: 'Trap: "dobara" means again, and nothing was charged twice'
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: '3018'
    days_ago: 5
    total: 460
  - id: '2950'
    days_ago: 15
    total: 1320
says:
  - dobara bol rha hu 3018 ka saman toota hua aaya h, do baar msg kr chuka. refund do
answers:
  order: '3018'
  claim: toota hua tha bola na
expect:
  refunds:
    - {order: '3018', claim: damaged, amount: 460}
