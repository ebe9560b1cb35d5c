about: 'Trap: the number of units is corrected at the card'
language: ta
policy: ../policies/home.yaml
orders:
  - id: '7840'
    days_ago: 5
    shipping: 40
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: jar, name: Spice jar, price: 160, quantity: 4}
      - {id: rack, name: Spice rack, price: 740}
  - id: '7881'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: apron, name: Apron, price: 299}
says:
  - naalu jar um odanju pochu parcel la, refund
answers:
  order: '7840'
  claim: odanju vandhuchu
  items:
    - naalu jar
    - moonu jar
  card: sorry ippo dhan pathen onnu nalla iruku, 3 jar ku mattum podunga
expect:
  refunds:
    - {order: '7840', claim: damaged, items: {jar: 3}, amount: 480}
