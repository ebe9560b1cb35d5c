about: "Money gone with no order"
language: hi-latn
policy: ../policies/on_their_word.yaml
orders:
  - id: "1873"
    days_ago: 15
    total: 420
  - id: "1910"
    days_ago: 7
    total: 289
says:
  - ["abhi phonepe se 1149 gaye", "page atak gya", "order bana hi nhi list me"]
answers:
  order: "inme se koi nhi, naya order bana hi nahi"
  claim: "paisa kat gya order nhi laga"
expect:
  person: true
