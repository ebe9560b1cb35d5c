about: Not received is reviewed under this policy
language: hi
policy: ../policies/on_their_word.yaml
orders:
- {id: '7246', days_ago: 12, total: 2780}
- {id: '7390', days_ago: 3, total: 450}
says: [2780 रुपये वाला आर्डर आज तक नहीं मिला मेरे पैसे वापस करो]
answers: {order: 'पुराना वाला, 7246', claim: मिला ही नहीं, items: पूरा}
expect:
  refunds:
  - {order: '7246', claim: not_received, amount: 2780, reviewed: true}
