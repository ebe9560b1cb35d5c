"""Two shops, their customers and their staff, and how a run ends."""

from refunds.models import OPEN
from tenants.models import Budget, Tenant
from tests.hostile.outsiders import Customers, Gateways, Shops
from tests.hostile.record import rows
from tests.hostile.staff import Staff
from tests.hostile.stage import TICK_S, step

A_MOMENT, PAST_A_LEASE, PAST_ANY_BACKOFF, OVER_A_DAY = (ticks * TICK_S for ticks in (2, 22, 600, 13_000))
_FOLDED = "SELECT id FROM agent_turn WHERE outcome = 'folded'"


class World:
    def __init__(self, stage, shops):
        self.stage, self.record, self.banks = stage, stage.record, stage.banks
        self.customers, self.shops = Customers(stage, shops), Shops(stage, shops)
        self.gateways, self.staff = Gateways(stage, shops), Staff(stage, shops)
        self.set_budget(1_000_00)

    def set_budget(self, paise):
        self.record.budget_paise = paise
        Budget.objects.update(monthly_paise=paise)

    @step("staff")
    def sets_own_words(self, slug, are_shown):
        self.record.shows_own_words[slug] = are_shown
        Tenant.objects.filter(slug=slug).update(shows_own_words=are_shown)

    def open_cases(self, *kinds):
        found = rows("SELECT id, kind, subject_id FROM tenants_workitem WHERE closed_at IS NULL ORDER BY opened_at")
        return [(pk, subject) for pk, kind, subject in found if kind in kinds]

    def open_waits(self):
        """Each with its tenant's slug."""
        its_tenant = "(SELECT slug FROM tenants_tenant WHERE id = tenant_id)"
        return rows(f"SELECT id, {its_tenant} FROM refunds_wait WHERE ending = '' ORDER BY started_at")

    def busy_orders(self):
        """With the status of the refund in progress. It guides the choice of steps, and judges nothing."""
        found = rows("SELECT id, status FROM refunds_refund ORDER BY created_at")
        return {self.record.refunds[pk].order: status for pk, status in found if status in OPEN}

    def knows_the_payments_of(self, order):
        """An import that has been started may not have run yet. This too only guides the choice of steps."""
        return set(order.payments) <= {reference for (reference,) in rows("SELECT reference FROM refunds_payment")}

    def waiting_settlements(self):
        return [pk for (pk,) in rows("SELECT id FROM refunds_settlement WHERE state = 'waiting' ORDER BY recorded_at")]

    @step("clock")
    def moves_on(self, seconds):
        self.stage.advance(seconds)
        self.stage.clock.wait(seconds=0)

    def calm_down(self):
        """Let the faults stop and time pass. People do only what Nimbus has asked of them."""
        self.stage.mishap, self.stage.meanwhile = lambda: None, lambda customer: None
        self.banks.recover()
        while self.staff.uploads:
            self.staff.starts_an_import()
        for customer in self.record.customers:
            if customer.case_taken:
                self.staff.handles_a_case("support", customer, customer.case_taken, "reply")
                self.staff.handles_a_case("owner", customer, customer.case_taken, "take_over")
                self.staff.handles_a_case("owner", customer, customer.case_taken, "close_case")
        self.moves_on(PAST_ANY_BACKOFF)
        # A resend in another currency is refused for ever, and a refused resend settles nothing until its day is up.
        if any(order.currency != "INR" and status == "unknown" for order, status in self.busy_orders().items()):
            self.moves_on(OVER_A_DAY)
        if self.open_cases("refund_unknown"):  # it is too late to resend these, and finance must have the last look
            self.moves_on(OVER_A_DAY)
            for _, pk in self.open_cases("refund_unknown"):
                self.staff.settles("finance_lead", self.record.refunds[pk], "give_up")
        for entry in self.banks.vendor.refunds:
            if entry.status == "pending":
                self.gateways.settles(entry, "processed")
        self.moves_on(PAST_ANY_BACKOFF)
        while self.banks.in_the_post:
            self.gateways.delivers_a_webhook(-1)  # the newest first, so that the stalest has the last word
        for customer in self.record.customers:
            if not customer.is_erased:
                assert not self.customers.reads(customer)["busy"], f"unanswered: {customer}"
        self.stage.promises.check_the_end()
        self.record.totals["messages folded into the next"] += len(rows(_FOLDED))
        for refund in self.record.refunds.values():
            self.record.totals["refunds paid"] += refund.paid_paise > 0
            self.record.totals["refunds paid in several legs"] += sum(p.status != "failed" for p in refund.payouts) > 1
            order, is_confirmed = refund.order, refund.confirmed_at is not None
            for behaviour, applies in [
                ("outside refunds", order.refunded_by_shop and order.slug == "nimbuspay"),
                ("offers", order.offer_paise),
                ("fees", order.fee_paise),
                ("other currencies", order.currency != "INR"),
            ]:
                self.record.totals[f"{behaviour}: refunds confirmed on such orders"] += is_confirmed and bool(applies)
