about: 'Trap: a guess at the amount is asked about'
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: '9381'
    days_ago: 4
    total: 480
  - id: '9295'
    days_ago: 12
    total: 1500
says:
  - 9381 ல கொஞ்சம் பொருள் சேதமா வந்துச்சு, ஒரு 200 இல்ல 300 இருக்கும் அத திருப்பி தாங்க
answers:
  order: '9381'
  claim: சேதம் ஆகியிருக்கு
  amount: பில் பாத்தேன் 230 ரூபாய்
expect:
  refunds:
    - {order: '9381', claim: damaged, amount: 230}
