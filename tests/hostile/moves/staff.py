"""Staff review, settle, import and change the rules."""

from tests.hostile.moves.base import AMOUNTS, DAILY_CAPS, FINANCE, REASONS, SMALL_AMOUNTS, Moves
from tests.hostile.record import REVIEWERS

APPROVAL_LIMITS = [400_00, 3_000_00, 30_000_00]


class StaffMoves(Moves):
    def review(self):
        staff = self.world.staff
        may_be_waiting = "awaiting_approval" in self.world.busy_orders().values()
        if may_be_waiting and not (staff.packets_seen and self.one_in(4)):
            staff.opens_the_queue()
        if staff.packets_seen and (may_be_waiting or self.one_in(10)):
            packet = self.pick(staff.packets_seen)
            decisions = ["approve", "approve", "approve", "edit", "edit", "reject"]
            if self.record.refunds[packet["refund_id"]].approvers:  # or few would live to get a second approval
                decisions += ["approve"] * 6
            role = "support" if self.one_in(20) else self.pick(REVIEWERS)
            staff.decides(role, packet, self.pick(decisions), self.pick(AMOUNTS + SMALL_AMOUNTS))

    def change_the_wording(self):
        slug = self.pick(["nimbuspay", "acme"])
        self.world.sets_own_words(slug, not self.record.shows_own_words[slug])

    def change_the_controls(self):
        limits = {role: self.pick(APPROVAL_LIMITS) for role in REVIEWERS if self.one_in(3)}
        self.world.staff.sets_the_controls(self.pick([None, 100_00, 400_00, 3_000_00]), **limits)

    def raise_by_hand(self):
        order = self.promising_order("nimbuspay")
        left = order.total_paise - sum(refund.paid_paise for refund in self.record.refunds_on(order))
        amount = max(min(self.pick(AMOUNTS), left + self.pick([0, 0, -1_00, 1])), 1_00)
        how = {"is_exception": self.one_in(4), "twice": self.one_in(6)}
        self.world.staff.raises_a_refund(self.pick(["support", *FINANCE]), order, self.pick(REASONS), amount, **how)

    def settle(self):
        for wait_id, slug in self.world.open_waits():
            self.world.staff.will_pay_cash_by_hand(wait_id, slug)
        cases = self.world.open_cases("refund_failed", "refund_stuck", "refund_unknown")
        waiting = [self.world.staff.settlements[pk][0] for pk in self.world.waiting_settlements()]
        troubled = [self.record.refunds[pk] for _, pk in cases if self.record.refunds[pk] not in waiting]
        if self.one_in(20):
            troubled = [refund for refund in self.record.refunds.values() if refund.confirmed_at][-3:]
        if troubled:
            action = self.pick(["send_again", "send_again", "transfer", "transfer", "cancel", "give_up", "look"])
            self.world.staff.settles(self.pick(FINANCE), self.pick(troubled), action)
            self.countersign()

    def countersign(self):
        staff = self.world.staff
        settlements = list(staff.settlements) if self.one_in(30) else self.world.waiting_settlements()
        if settlements and self.one_in(2):
            settlement = self.pick(settlements)
            others = [role for role in FINANCE if role not in staff.settlements[settlement]]
            staff.countersigns(self.pick(FINANCE + others * 3), settlement, self.pick(["approve"] * 4 + ["discard"]))

    def reconcile(self):
        self.world.staff.reconciles()

    def import_a_file(self):
        staff = self.world.staff
        if not staff.uploads:
            layout = self.pick(["plain", "shopify", "razorpay"])
            orders = list(dict.fromkeys(self.order("nimbuspay") for _ in range(3)))
            if (
                layout == "razorpay"
            ):  # it has no order ids, so nothing could tell that new part payments belong together
                orders = [o for o in orders if len(o.payments) == 1 or self.world.knows_the_payments_of(o)]
            if not orders:
                return
            staff.uploads_a_file(layout, orders)
        if not self.one_in(3):
            staff.starts_an_import()

    def change_the_policy(self):
        staff = self.world.staff
        if not staff.draft or self.one_in(3):
            staff.drafts_a_policy(
                window_days=self.pick([7, 21, 45]),
                review_above_paise=self.pick([10_000_00, 50_000_00, 1_00_000_00]),
                courtesy_cap_paise=self.pick([500_00, 5_000_00]),
                needs_confirmation=not self.one_in(3),
                daily_automatic_cap_paise=self.pick(DAILY_CAPS),
                review_after_rejection=not self.one_in(5),
                review_marked_customers=not self.one_in(5),
            )
        for role in self.pick([["owner", "finance_lead"], ["finance_lead"], []]):
            if staff.draft:
                staff.publishes_the_draft(role)

    def hand_off(self, customer=None):
        taken = [customer for customer in self.record.customers if customer.case_taken]
        is_interrupting, customer = bool(customer), customer or self.pick([*taken, *taken, self.customer()])
        cases = [pk for pk, session in self.world.open_cases("handoff") if session == customer.chat.id]
        if cases:
            actions = ["reply", "take_over", *["close_case"] * (4 if customer.case_taken else 0)]
            role = "owner" if self.one_in(6) else "support"
            self.world.staff.handles_a_case(role, customer, cases[-1], self.pick(actions))
        elif not is_interrupting:
            self.world.customers.writes(customer, "I want to talk to a person")

    def erase(self, customer=None):
        owed = [order.owner for order in self.world.busy_orders()]
        customer = customer or min(self.customer(), self.customer(), key=owed.count)
        if not customer.email.startswith("asha") and not customer.is_erased:  # Acme would go on knowing Asha
            self.world.staff.erases(customer)
            if customer.is_erased:
                self.mischief.shops.sell(self.world.customers.arrive("nimbuspay", f"newcomer{self.world.stage.steps}"))
