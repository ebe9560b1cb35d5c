"""Shops sell, report and refund by themselves."""

from tests.hostile.moves.base import AMOUNTS, FINANCE, SMALL_AMOUNTS, Moves

BASKETS = [[4_100_00], [92_200_00], [66_600_00], [2_000_00, 24_400_00], [300_00, 200_00, 55_000_00]]
MOST_ORDERS = 40
OFFER_PAISE, FEE_PAISE = 1_000_00, 472_00  # the fee is enough to pass for evidence of a small claim
CURRENCIES = ["USD", "EUR", "JPY"]


class ShopMoves(Moves):
    def sell(self, customer=None):
        if len(self.record.orders) < MOST_ORDERS:
            days_ago, basket = self.pick([1, 1, 3, 3, 3, 6, 7, 20, 21, 22, 40, 60]), self.pick(BASKETS)
            quirk = self.pick([{}, {}, {}, {"is_charged_twice": True}, {"has_cash": len(basket) > 1}])
            order = self.world.shops.sell(customer or self.customer(), basket, days_ago=days_ago, **quirk)
            if not customer and not quirk and order.slug == "nimbuspay" and self.one_in(3):
                self.world.staff.uploads_a_file("plain", [order])
            else:
                self.world.shops.reports(order)

    def sell_on_other_terms(self):
        if len(self.record.orders) < MOST_ORDERS:
            sell = self.pick([self.sell_with_an_offer, self.sell_with_a_fee, self.sell_in_another_currency])
            sell(self.pick([c for c in self.record.customers if c.slug == "nimbuspay" and not c.is_erased]))

    def sell_with_an_offer(self, customer):
        """The shop gives its own price everywhere. The gateway's report of what was captured may never come."""
        order = self.world.shops.sell(customer, self.pick(BASKETS[:3]), offer_paise=OFFER_PAISE)
        sources = ["api", self.pick(["api", "shopify", "plain"]), *["razorpay"] * self.one_in(2)]
        self.record.totals["offers: with no report from the gateway"] += "razorpay" not in sources
        for source in self.random.sample(sources, len(sources)):
            if source == "api":
                self.world.shops.reports(order)
            else:
                self.world.staff.imports_by_command(source, order)
        if self.one_in(3):
            self.world.staff.raises_a_refund(self.pick(FINANCE), order, "delay", self.pick(SMALL_AMOUNTS))
            self.world.shops.reports(order)
        self.ask_for_the_rest(order)

    def sell_with_a_fee(self, customer):
        order = self.world.shops.sell(customer, self.pick(BASKETS[:3]), fee_paise=FEE_PAISE)
        self.world.shops.reports(order)
        self.mischief.customers.ask_for_a_refund(order, SMALL_AMOUNTS)

    def sell_in_another_currency(self, customer):
        """If the shop does not say so, only the gateway knows."""
        currency = self.pick(CURRENCIES)
        terms = {"currency": currency, "stated_currency": self.pick(["", currency])}
        self.world.shops.reports(order := self.world.shops.sell(customer, self.pick(BASKETS), **terms))
        if order.is_known:
            self.mischief.customers.ask_for_a_refund(order, SMALL_AMOUNTS)
        else:
            self.world.staff.uploads_a_file(self.pick(["plain", "shopify"]), [order, self.order("nimbuspay")])
            self.world.staff.starts_an_import()

    def sell_and_report_late(self):
        """The gateway's news of a payment overtakes the shop's, which says nothing of it."""
        world, customer = self.world, self.customer()
        if customer.slug != "nimbuspay" or len(self.record.orders) >= MOST_ORDERS:
            return
        order = world.shops.sell(customer, self.pick(BASKETS))
        self.pick([world.shops.refunds_by_itself, world.gateways.opens_a_chargeback])(order, self.pick(AMOUNTS))
        if world.banks.open_chargebacks(order) and self.one_in(2):
            world.gateways.settles(*world.banks.open_chargebacks(order), "lost")
        world.gateways.delivers_a_webhook(-1)
        world.shops.sends_an_old_report(order)
        self.ask_for_the_rest(order)

    def repeat_old_news(self):
        staff = self.world.staff
        changed = [order for order in self.record.orders.values() if order.was_disturbed or len(order.reports) > 1]
        if staff.exports and self.one_in(2):
            layout, orders, _ = staff.exports[position := self.random.randrange(len(staff.exports))]
            staff.uploads_a_file(layout, orders)
            staff.uploads_an_old_file(position)
            while staff.uploads:
                staff.starts_an_import()
        elif changed:
            self.world.shops.reports(order := self.pick(changed))
            self.world.shops.sends_an_old_report(order, self.random.randrange(max(len(order.reports) - 1, 1)))

    def refund_by_upi(self):
        order = self.pick([*self.world.busy_orders(), self.order(), self.promising_order("nimbuspay")])
        if order.slug != "nimbuspay" or order.has_recorded_transfer:
            return
        self.world.shops.refunds_by_itself(order, self.pick(AMOUNTS), by_upi=True)
        if self.one_in(2) and not order.has_recorded_transfer:
            self.world.shops.refunds_by_itself(order, self.pick(SMALL_AMOUNTS))
        if self.one_in(3):
            self.world.shops.sends_an_old_report(order)
        if not self.one_in(3):
            self.mischief.staff.reconcile()
        self.ask_for_the_rest(order)

    def ask_for_the_rest(self, order):
        """For the shop's whole price, then for a rupee too much or what is left: an excess shows only at the edge."""
        left = self.world.stage.promises.balance_paise(order)
        for paise in [order.total_paise, *[left + 1_00] * (left >= 0), *[left] * (left >= 1_00 and self.one_in(2))]:
            self.world.staff.raises_a_refund(self.pick(FINANCE), order, "delay", paise)

    def report(self):
        self.world.shops.reports(self.pick(list(self.record.orders.values())))

    def mark_or_unmark(self):
        known = [order for order in self.record.orders.values() if order.is_known and not order.owner.is_erased]
        order = self.pick(known + [order for order in known if order.owner.is_marked])
        self.world.shops.marks_the_customer(order, not order.owner.is_marked)

    def go_behind_its_back(self):
        """Best of all while a refund is under way."""
        order, paise = self.pick([*self.world.busy_orders(), self.order()]), self.pick(AMOUNTS)
        # A shop does not itself pay twice, and its running total may be taken to count a transfer once it is recorded.
        goes_by_total = order.slug == "acme" or order.refunded_by_shop
        if not (order.has_recorded_transfer if goes_by_total else order.has_transfer) and not self.one_in(3):
            self.world.shops.refunds_by_itself(order, paise, says_so=self.one_in(3))
        elif order.slug == "nimbuspay":
            self.world.gateways.opens_a_chargeback(order, paise)
        elif self.one_in(2):
            self.world.shops.reports_a_chargeback(order)
