about: A cracked item, named by the customer's own word
language: hi
policy: ../policies/home.yaml
orders:
  - id: '4318'
    days_ago: 5
    shipping: 60
    parcel: delivered
    delivered_days_ago: 1
    items:
      - {id: wok, name: Cast iron wok, price: 1349}
      - {id: ladle, name: Steel ladle, price: 179}
  - id: '4190'
    days_ago: 19
    parcel: delivered
    delivered_days_ago: 14
    items:
      - {id: bottle, name: Copper bottle, price: 799}
says:
  - कढ़ाई में दरार है पैसे वापस करो
answers:
  order: जो कल आया
  claim: टूटी हुई आई है
  items: लोहे की कढ़ाई, 1349 वाली
expect:
  refunds:
    - {order: '4318', claim: damaged, items: {wok: 1}, amount: 1349}
