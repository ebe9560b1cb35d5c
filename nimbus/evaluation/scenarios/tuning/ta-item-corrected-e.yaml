about: Corrects the missing item on the card
language: ta
policy: ../policies/clothes.yaml
orders:
- id: '3240'
  days_ago: 5
  parcel: delivered
  delivered_days_ago: 1
  items:
  - {id: belt, name: Leather belt, price: 599}
  - {id: wallet, name: Wallet, price: 799}
  - {id: pants, name: Chinos, price: 1299, variant: Khaki / 32}
- id: '3199'
  days_ago: 12
  parcel: delivered
  delivered_days_ago: 8
  items:
  - {id: tie, name: Silk tie, price: 449}
says: ['3240 பார்சல்ல பெல்ட் இல்ல, அதுக்கான காசு வேணும்']
answers:
  order: '3240'
  claim: பார்சல்ல ஒரு பொருள் இல்ல
  items: [பெல்ட், வாலட்]
  card: இல்ல இல்ல தப்பா சொல்லிட்டேன் பெல்ட் இருக்கு, வாலட் தான் வரல
expect:
  refunds:
  - order: '3240'
    claim: missing_item
    amount: 799
    items: {wallet: 1}
