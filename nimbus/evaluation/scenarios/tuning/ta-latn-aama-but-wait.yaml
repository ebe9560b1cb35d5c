about: 'Trap: a reply to the card that begins with yes and means no'
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: '2846'
    days_ago: 3
    total: 450
  - id: '2770'
    days_ago: 10
    total: 1250
says:
  - 2846 la thappana porul vandhuruku kaasu thirupi kudunga
answers:
  order: '2846'
  card:
    - aama aana irunga, amma dhan adha order pannangalam. correct ah dhan vandhuruku refund podadheenga
    - refund vendam
expect:
  refunds: []
