about: 'Trap: the card is struck off, and a later "fine" must not pay it'
language: hi
policy: ../policies/on_their_word.yaml
orders:
  - id: '5143'
    days_ago: 4
    total: 420
  - id: '5066'
    days_ago: 13
    total: 990
says:
  - ऑर्डर 5143 में एक सामान कम आया है पैसे लौटाइए
  - ठीक है
answers:
  order: '5143'
  card:
    - इसे रद्द कीजिए, सामान थैले में नीचे मिल गया
    - ठीक है
expect:
  refunds: []
