about: A complaint that fits no other claim, at a shop that pays it
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: '1672'
    days_ago: 5
    total: 340
  - id: '1590'
    days_ago: 15
    total: 1100
says:
  - 1672 டெலிவரி பண்ணவர் ரொம்ப மரியாதை இல்லாம திட்டினார். பொருள்ல குறை இல்ல ஆனா இந்த சர்வீஸுக்கு என் பணம் திரும்ப வேணும்
answers:
  order: '1672'
  claim: வேற காரணம், டெலிவரி ஆள் நடத்தை சரியில்ல
expect:
  refunds:
    - {order: '1672', claim: other, amount: 340}
  person: either
