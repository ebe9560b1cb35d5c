about: One damaged item of two
language: ta
policy: ../policies/clothes.yaml
orders:
- id: '2643'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 2
  shipping: 49
  items:
  - id: nighty
    name: Cotton nighty
    price: 649
  - id: leggings
    name: Leggings
    price: 399
- id: '2688'
  days_ago: 2
  parcel: in_transit
  promised_days_ago: -2
  items:
  - id: saree
    name: Silk cotton saree
    price: 2499
says:
- - நைட்டில பெரிய ஓட்டை இருக்கு
  - கிழிஞ்சே வந்துருக்கு
  - காசு திருப்பி குடுங்க
answers:
  order: '2643'
  claim: கிழிஞ்சு வந்தது
  items: நைட்டி மட்டும்
expect:
  refunds:
  - order: '2643'
    claim: damaged
    amount: 649
    items:
      nighty: 1
