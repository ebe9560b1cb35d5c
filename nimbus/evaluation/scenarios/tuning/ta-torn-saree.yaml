about: A torn item, in a burst
language: ta
policy: ../policies/clothes.yaml
orders:
  - id: '3142'
    days_ago: 6
    shipping: 60
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: saree, name: Cotton saree, variant: Mustard, price: 1650}
      - {id: blouse, name: Blouse piece, price: 250}
  - id: '3190'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: nighty, name: Printed nighty, price: 499}
says:
  - - வணக்கம்
    - புடவை கிழிஞ்சு வந்திருக்கு
    - பணம் திருப்பி வேணும்
answers:
  order: புடவை ஆர்டர்
  claim: கிழிஞ்சிருக்கு
  items: புடவை மட்டும்
expect:
  refunds:
    - {order: '3142', claim: damaged, items: {saree: 1}, amount: 1650}
