about: One torn item
language: ta
policy: ../policies/clothes.yaml
orders:
- id: '8364'
  days_ago: 5
  shipping: 59
  parcel: delivered
  delivered_days_ago: 2
  promised_days_ago: 1
  items:
  - id: shirt
    name: Linen shirt
    variant: White / 40
    price: 1149
    tags: [regular]
  - id: veshti
    name: Cotton veshti
    variant: Cream
    price: 749
    tags: [regular]
- id: '8420'
  days_ago: 2
  shipping: 59
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: frock
    name: Kids frock
    variant: Yellow / 4Y
    price: 699
    tags: [regular]
says:
- [வணக்கம், சட்டை கிழிஞ்சு வந்திருக்கு, பணம் திருப்பி குடுங்க]
answers: {order: '8364', claim: கிழிஞ்சிருக்கு, items: சட்டை மட்டும்}
expect:
  refunds:
  - order: '8364'
    claim: damaged
    items: {shirt: 1}
    amount: 1149
