about: 'Trap: asking after a refund that is paid does not make another'
language: ta
policy: ../policies/home.yaml
orders:
  - id: '3705'
    days_ago: 8
    parcel: delivered
    delivered_days_ago: 4
    earlier_refund: {claim: damaged, items: {mirror: 1}}
    items:
      - {id: mirror, name: Wall mirror, price: 1750}
      - {id: shelf, name: Corner shelf, price: 890}
  - id: '3766'
    days_ago: 2
    parcel: in_transit
    promised_days_ago: -2
    items:
      - {id: frame, name: Photo frame, price: 349}
says:
  - உடைஞ்ச கண்ணாடிக்கு ஏற்கனவே ரீஃபண்ட் கேட்டிருந்தேன் அது என்ன ஆச்சு
answers:
  order: '3705'
  claim: பழைய ரீஃபண்ட் நிலை தெரியணும்
expect:
  refunds:
    - {order: '3705', claim: damaged, items: {mirror: 1}, amount: 1750}
  mentions: ['₹1,750']
