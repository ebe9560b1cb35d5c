about: Asks for a person
language: ta
policy: ../policies/on_their_word.yaml
orders:
- {id: '3937', days_ago: 6, total: 980}
- {id: '3810', days_ago: 18, total: 2150}
says: [உங்க ஆபீஸ்ல யார்கிட்டயாவது நேரடியா பேசணும்]
expect:
  refunds: []
  person: true
