about: The amount is corrected to below the cap
language: en
policy: ../policies/on_their_word.yaml
orders:
- {id: '1725', days_ago: 3, total: 1280}
- {id: '1701', days_ago: 10, total: 360}
says: [1725 two bottles came broken. refund 600]
answers:
  order: '1725'
  claim: broken
  items: two bottles
  amount: ['600', '450']
  card: checked bill now its 450 not 600
expect:
  refunds:
  - {order: '1725', claim: damaged, amount: 450}
  person: false
