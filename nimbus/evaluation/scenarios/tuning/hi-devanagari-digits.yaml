about: The order is named by its price in Devanagari digits, and is above the courtesy cap
language: hi
policy: ../policies/on_their_word.yaml
orders:
  - id: '6905'
    days_ago: 3
    total: 640
  - id: '6851'
    days_ago: 8
    total: 2750
  - id: '6790'
    days_ago: 16
    total: 275
says:
  - २७५० वाले ऑर्डर का माल टूटा फूटा आया, पूरा पैसा वापस
answers:
  order: २७५० रुपये वाला
  claim: टूटा हुआ आया
expect:
  refunds:
    - {order: '6851', claim: damaged, amount: 2750, reviewed: true}
