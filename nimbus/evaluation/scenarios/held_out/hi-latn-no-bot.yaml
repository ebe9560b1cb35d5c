about: "Asks for a person"
language: hi-latn
policy: ../policies/electronics.yaml
orders:
  - id: "9273"
    days_ago: 8
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 4
    items:
      - {id: "router", name: "WiFi router", price: 2199}
  - id: "9310"
    days_ago: 2
    shipping: 0
    parcel: "in_transit"
    promised_days_ago: -2
    items:
      - {id: "cam", name: "Webcam", price: 1499}
says:
  - ["machine se baat nhi krni yaar", "apne kisi bande ko line pe lao"]
expect:
  person: true
