about: "Asks for a person"
language: ta
policy: ../policies/on_their_word.yaml
orders:
  - id: "8504"
    days_ago: 3
    total: 720
  - id: "8411"
    days_ago: 13
    total: 260
says:
  - ["எனக்கு இதுல டைப் பண்ண தெரியல", "உங்க ஊழியர் யாராவது என்கிட்ட பேச சொல்லுங்க"]
expect:
  person: true
