about: A faulty mixer, called a mixie, costs more than is taken on trust
language: en
policy: ../policies/home.yaml
orders:
  - id: "6014"
    days_ago: 6
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: mixer, name: Mixer grinder, variant: 750 W, price: 5600}
      - {id: jar, name: Glass storage jar, variant: 1 litre, price: 260, quantity: 2}
  - id: "5988"
    days_ago: 12
    parcel: delivered
    delivered_days_ago: 8
    items:
      - {id: pillow, name: Microfibre pillow, price: 450}
says:
  - "mixie motor dead on first use burning smell. refund"
answers:
  order: "6014"
  claim: "not working"
  items: "mixie"
expect:
  refunds:
    - {order: "6014", claim: damaged, items: {mixer: 1}, amount: 5600, reviewed: true}
