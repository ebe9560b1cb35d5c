about: A wrong item above the trust limit
language: hi
policy: ../policies/clothes.yaml
orders:
- id: '4782'
  days_ago: 6
  shipping: 79
  parcel: delivered
  delivered_days_ago: 2
  items:
  - id: saree
    name: Banarasi saree
    variant: Red
    price: 3250
  - id: blouse
    name: Blouse piece
    price: 450
- id: '4699'
  days_ago: 13
  parcel: delivered
  delivered_days_ago: 9
  items:
  - id: shawl
    name: Wool shawl
    price: 1100
says:
- - नमस्ते
  - लाल साड़ी मंगाई थी आपने हरी भेज दी
  - बदलनी नही है पैसे लौटाइए
answers:
  order: साड़ी वाला
  claim: गलत सामान आया
  items: सिर्फ साड़ी
expect:
  refunds:
  - order: '4782'
    claim: wrong_item
    items:
      saree: 1
    amount: 3250
    reviewed: true
  person: false
