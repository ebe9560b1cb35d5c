"""What every kind of move draws from."""

REASONS = ["delay", "delay", "delay", "duplicate", "courtesy"]
CLAIMS_BY_REASON = {
    "delay": ["late"],
    "duplicate": ["charged_twice"],
    "courtesy": ["unwanted", "damaged", "wrong_item"],
}
AMOUNTS = [400_00, 400_00, 3_000_00, 3_000_00, 12_000_00, 30_000_00, 50_000_01, 90_000_00]
FINANCE = ["finance_lead", "finance_director"]
SMALL_AMOUNTS = [100_00, 400_00, 3_000_00]
DAILY_CAPS = [3_000_00, 6_000_00, 15_000_00, 10_00_000_00]  # the low ones can be reached exactly


class Moves:
    def __init__(self, mischief, world, random):
        self.mischief, self.world, self.record = mischief, world, world.record
        self.random, self.pick = random, random.choice

    def one_in(self, n):
        return self.random.randrange(n) == 0

    def customer(self):
        return self.pick([customer for customer in self.record.customers if not customer.is_erased])

    def order(self, slug=None):
        known = [order for order in self.record.orders.values() if order.is_known and slug in (None, order.slug)]
        return self.pick(known)

    def promising_order(self, slug=None):
        """Usually one that nothing stands in the way of, or hardly any money would move."""
        busy = self.world.busy_orders()
        promising = [
            order
            for order in self.record.orders.values()
            if order.is_known
            and slug in (None, order.slug)
            and not (order in busy or order.owner.is_erased or order.owner.case_taken or order.has_open_chargeback)
            and (self.world.stage.now - order.placed_at).days <= self.record.policies[order.slug].window_days + 1
            and sum(refund.paid_paise for refund in self.record.refunds_on(order)) < order.total_paise - 1_00
        ]
        if not promising:
            self.mischief.shops.sell()
        return self.pick(promising) if promising and not self.one_in(5) else self.order(slug)
