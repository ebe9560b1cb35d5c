about: 'Trap: an exchange that says the word refund goes to a person'
language: hi-latn
policy: ../policies/clothes.yaml
orders:
  - id: '3359'
    days_ago: 5
    parcel: delivered
    delivered_days_ago: 2
    items:
      - {id: shoes, name: Running shoes, variant: Navy / 8, price: 1899}
      - {id: socks, name: Sports socks, price: 199, tags: [innerwear]}
  - id: '3201'
    days_ago: 13
    parcel: delivered
    delivered_days_ago: 9
    items:
      - {id: tee, name: Polo T-shirt, price: 649}
says:
  - joote tight h. refund nahi chahiye, 8 ki jagah 9 number bhej do
answers:
  order: '3359'
  claim: size badalna h
  items: joote
expect:
  refunds: []
  person: true
