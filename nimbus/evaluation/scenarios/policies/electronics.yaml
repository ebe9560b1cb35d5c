window_days: 14
review_above_inr: 5000
courtesy_cap_inr: null
duplicate_clause: "6"
text: |
  ## 1 Late delivery
  Delivery dates are estimates. We do not refund an order for being late.
  ## 2 Faulty, wrong or missing items
  Tell us within 7 days of delivery. Our team checks each such claim before we refund the item.
  ## 3 Change of mind
  We do not take goods back because you have changed your mind.
  ## 4 Cancelling
  You can cancel an order before it is dispatched.
  ## 5 Lost parcels
  If the courier loses your parcel, we refund all of it.
  ## 6 Double charges
  We refund a second charge for the same order within 60 days.
  ## 7 Warranty
  After 7 days, the maker's warranty of one year covers repairs.
rules:
  late: {route: decline, clause: "1"}
  damaged: {route: review, window_days: 7, from: delivery, clause: "2"}
  wrong_item: {route: review, window_days: 7, from: delivery, clause: "2"}
  missing_item: {route: review, window_days: 7, from: delivery, clause: "2"}
  unwanted: {route: decline, clause: "3"}
  cancel: {pays: order, clause: "4"}
  not_received: {pays: order, clause: "5"}
  other: {route: person}
