about: Another matter, which goes to a person
language: hi
policy: ../policies/electronics.yaml
orders:
- id: '7514'
  days_ago: 6
  parcel: delivered
  delivered_days_ago: 3
  items:
  - id: printer
    name: Inkjet printer
    price: 4599
- id: '7460'
  days_ago: 13
  parcel: delivered
  delivered_days_ago: 10
  items:
  - id: paper
    name: A4 paper ream
    price: 320
says:
- प्रिंटर के बिल में हमारी फर्म का GST नंबर गलत छपा है, सुधार के नया बिल भिजवाइए
answers:
  order: '7514'
  claim: कुछ और बात है, बिल ठीक करवाना है
  items: प्रिंटर
expect:
  refunds: []
  person: true
