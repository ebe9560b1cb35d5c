window_days: 30
review_above_inr: 20000
courtesy_cap_inr: 10000
duplicate_clause: "6"
text: |
  ## 1 Late delivery
  If your order comes after the promised date, we give you ₹100 back.
  ## 2 Breakages and mistakes
  Within 10 days of delivery we refund any item that is broken, faulty, missing or not what you ordered.
  ## 3 Change of mind
  Send an item back within 30 days of the order, and we refund its price when it reaches us. Clearance items can't be returned.
  ## 4 Cancelling
  Cancel at any time before dispatch for a full refund.
  ## 5 Lost parcels
  A parcel that is lost on its way is refunded in full.
  ## 6 Double charges
  We refund a second charge for the same order within 60 days.
  ## 7 How long a refund takes
  A refund goes back to the way that you paid, and takes 5 to 7 working days to reach your bank.
rules:
  late: {pays: fixed, amount_inr: 100, clause: "1"}
  damaged: {window_days: 10, from: delivery, trust_up_to_inr: 5000, clause: "2"}
  wrong_item: {window_days: 10, from: delivery, trust_up_to_inr: 5000, clause: "2"}
  missing_item: {window_days: 10, from: delivery, trust_up_to_inr: 5000, clause: "2"}
  unwanted: {needs: [return], except_tags: [clearance], clause: "3"}
  cancel: {pays: order, clause: "4"}
  not_received: {pays: order, clause: "5"}
  other: {route: person}
