about: "Asks where a parcel is"
language: hi
policy: ../policies/home.yaml
orders:
  - id: "5048"
    days_ago: 3
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "mixer", name: "Mixer grinder", price: 3150}
  - id: "4933"
    days_ago: 15
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 11
    items:
      - {id: "knife", name: "Knife set", price: 599}
      - {id: "board", name: "Chopping board", price: 349}
says:
  - "मिक्सर अभी रास्ते में है क्या कब तक पहुचेगा"
answers:
  order: "मिक्सर वाला"
  claim: "बस जानना है पार्सल कहाँ है"
expect:
  person: false
  mentions: ["TRK5048"]
