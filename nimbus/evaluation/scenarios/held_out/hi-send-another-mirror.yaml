about: "A replacement goes to a person"
language: hi
policy: ../policies/home.yaml
orders:
  - id: "4856"
    days_ago: 4
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 1
    items:
      - {id: "mirror", name: "Wall mirror", price: 1650}
      - {id: "shelf", name: "Corner shelf", price: 720}
  - id: "4702"
    days_ago: 21
    shipping: 0
    parcel: "delivered"
    delivered_days_ago: 17
    items:
      - {id: "basket", name: "Laundry basket", price: 499}
says:
  - ["शीशा चटका हुआ आया, रिफंड नहीं चाहिए बदले में नया भिजवा दो"]
answers:
  order: "4856"
  claim: "बदल कर नया चाहिए"
  items: "शीशा, मिरर"
expect:
  person: true
