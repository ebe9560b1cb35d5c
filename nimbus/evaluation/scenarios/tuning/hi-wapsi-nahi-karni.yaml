about: A waiting return is withdrawn
language: hi
policy: ../policies/clothes.yaml
orders:
- id: '3808'
  days_ago: 6
  shipping: 0
  parcel: delivered
  delivered_days_ago: 3
  promised_days_ago: 2
  earlier_refund:
    claim: unwanted
    items: {saree: 1}
  items:
  - id: saree
    name: Silk saree
    variant: Maroon
    price: 3850
    tags: [regular]
  - id: dupatta
    name: Chiffon dupatta
    variant: Pink
    price: 399
    tags: [regular]
- id: '3650'
  days_ago: 19
  shipping: 59
  parcel: delivered
  delivered_days_ago: 15
  promised_days_ago: 14
  items:
  - id: frock
    name: Kids frock
    variant: Yellow / 4Y
    price: 699
    tags: [regular]
says: [साड़ी अब रख रही हूं मम्मी को पसंद आ गई। रिफंड की रिक्वेस्ट हटा दो]
answers: {order: साड़ी वाला, claim: रिफंड नहीं चाहिए अब, items: साड़ी}
expect:
  refunds: []
