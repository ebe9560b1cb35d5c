about: 'Trap: the status of a refund that the shop made outside Nimbus'
language: hi
policy: ../policies/on_their_word.yaml
orders:
  - id: '3274'
    days_ago: 10
    total: 1340
    refunded_elsewhere: 1340
  - id: '3350'
    days_ago: 3
    total: 450
says:
  - 3274 का रिफंड हुआ कि नहीं? दुकान वाले फोन पर बोले थे कर दिया
answers:
  order: '3274'
  claim: बस रिफंड की स्थिति जाननी है
expect:
  refunds: []
  mentions: ['₹1,340']
