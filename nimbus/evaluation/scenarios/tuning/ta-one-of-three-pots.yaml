about: 'Trap: one unit of three is broken, and the rest are said to be fine'
language: ta
policy: ../policies/home.yaml
orders:
  - id: '8019'
    days_ago: 7
    shipping: 90
    parcel: delivered
    delivered_days_ago: 3
    items:
      - {id: pot, name: Ceramic planter, price: 450, quantity: 3}
      - {id: can, name: Watering can, price: 380}
  - id: '8090'
    days_ago: 1
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: soil, name: Potting mix, price: 299}
says:
  - மூணு பூந்தொட்டி வாங்கினேன் ரெண்டு நல்லா இருக்கு ஒண்ணு மட்டும் உடைஞ்சிருக்கு. அதுக்கு காசு குடுங்க
answers:
  order: '8019'
  claim: உடைஞ்சு வந்தது
  items: ஒரு planter மட்டும்
expect:
  refunds:
    - {order: '8019', claim: damaged, items: {pot: 1}, amount: 450}
