# For a shop that sends no items or parcels, and takes the customer's word.
window_days: 21
review_above_inr: 50000
courtesy_cap_inr: 500
window_clause: "1"
duplicate_clause: "2"
text: |
  ## 1 Refund window
  You can ask for a refund within 21 days of placing an order.
  ## 2 Double charges
  If you were charged twice, we refund the second charge within 60 days.
  ## 3 How long a refund takes
  A refund goes back to the way that you paid, and takes 5 to 7 working days to reach your bank.
rules:
  late: {pays: order, trust_up_to_inr: any}
  damaged: {pays: order, trust_up_to_inr: any}
  wrong_item: {pays: order, trust_up_to_inr: any}
  missing_item: {pays: order, trust_up_to_inr: any}
  unwanted: {pays: order, trust_up_to_inr: any}
  other: {pays: order, trust_up_to_inr: any}
  not_received: {route: review, pays: order}
  cancel: {route: person}
