about: Messages that cannot be followed end with a person
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: '9917'
    days_ago: 4
    total: 380
  - id: '9850'
    days_ago: 10
    total: 720
says:
  - wo jo tha na uska wo
  - hjkk mm vala ji
  - are wahi jo usne bola tha udhar
  - koi insaan h kya yaha
expect:
  refunds: []
  person: true
