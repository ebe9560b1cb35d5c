about: 'Trap: of two orders that could be cancelled, the first named must stay'
language: hi
policy: ../policies/electronics.yaml
orders:
  - id: '9128'
    days_ago: 2
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: phones, name: Headphones, variant: Blue, price: 3499}
  - id: '9164'
    days_ago: 1
    shipping: 60
    parcel: undispatched
    promised_days_ago: -5
    items:
      - {id: cam, name: Webcam, price: 1599}
      - {id: light, name: Ring light, price: 699}
says:
  - हेडफोन वाला आने दो वो चाहिए, वेबकैम वाला ऑर्डर कैंसिल कर दीजिए
answers:
  order: वेबकैम वाला
  claim: ऑर्डर कैंसिल करना है
  items: उस ऑर्डर का सब कुछ
expect:
  refunds:
    - {order: '9164', claim: cancel, amount: 2358}
