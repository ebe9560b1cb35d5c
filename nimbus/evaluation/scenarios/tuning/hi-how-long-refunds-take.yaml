about: A question about how long refunds take
language: hi
policy: ../policies/on_their_word.yaml
orders:
  - id: '1395'
    days_ago: 6
    total: 470
  - id: '1322'
    days_ago: 14
    total: 1280
says:
  - एक बात बताइए आपके यहाँ रिफंड बैंक में आने में आम तौर पर कितने दिन लगते हैं
answers:
  claim: कोई शिकायत नहीं, सिर्फ नियम पूछना था
expect:
  refunds: []
