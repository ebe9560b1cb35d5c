about: "A double charge with one payment on record"
language: hi
policy: ../policies/on_their_word.yaml
orders:
  - id: "7384"
    days_ago: 6
    total: 860
  - id: "7251"
    days_ago: 17
    total: 345
says:
  - "860 वाले आर्डर के लिए खाते से दो दफा पैसे कटे हैं एक वापस भेजो"
answers:
  order: "7384"
  claim: "दो बार पैसा कटा"
expect:
  refunds:
    - {order: "7384", claim: "charged_twice", amount: 860, reviewed: true}
  person: false
