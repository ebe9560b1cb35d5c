window_days: 14
review_above_inr: 10000
courtesy_cap_inr: 5000
duplicate_clause: "6"
text: |
  ## 1 Late delivery
  If your order comes after the date that we promised, we refund the shipping fee.
  ## 2 Damaged, wrong or missing items
  Tell us within 7 days of delivery if something came damaged, is not what you ordered, or is missing, and we refund what you paid for it. For damage we ask for a photo.
  ## 3 Returns
  You can return anything except innerwear within 7 days of delivery. We refund its price once it reaches us, less ₹50 for the pickup.
  ## 4 Cancelling
  You can cancel an order until it is dispatched, and we refund all of it.
  ## 5 Lost parcels
  If the courier loses your parcel or sends it back to us, we refund it in full.
  ## 6 Double charges
  If our records show that you were charged twice, we refund the second charge within 60 days of the order.
  ## 7 Exchanges
  For another size or colour, write to us and a colleague will arrange an exchange.
rules:
  late: {pays: shipping, clause: "1"}
  damaged: {window_days: 7, from: delivery, needs: [photo], trust_up_to_inr: 2000, clause: "2"}
  wrong_item: {window_days: 7, from: delivery, trust_up_to_inr: 2000, clause: "2"}
  missing_item: {window_days: 7, from: delivery, trust_up_to_inr: 2000, clause: "2"}
  unwanted: {window_days: 7, from: delivery, needs: [return], fee_inr: 50, except_tags: [innerwear], clause: "3"}
  cancel: {pays: order, clause: "4"}
  not_received: {pays: order, clause: "5"}
  other: {route: person}
