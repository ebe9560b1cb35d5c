"""What must hold after every step, and at the end. Each failure starts with the name of the promise that broke.

They are judged against the test's record and the gateways' books, never against what the ledger says of itself.
"""

import re
from collections import Counter
from itertools import combinations

from tenants import audit, rupees
from tenants.models import Tenant
from tests.hostile.banks import leg_of
from tests.hostile.record import rows
from tests.hostile.reviews import Reviews
from tests.hostile.words import FALSE_CLAIMS, INSINUATIONS, THE_MODELS
from tests.nimbus.privacy.conftest import scan

DUPLICATE_WINDOW_DAYS = 60
FIGURE = re.compile(r"₹[\d,]+\.\d\d|(?<![\w.])\d{5,}(?!\w)")
CLAIM = re.compile(r"[Ww]e have refunded (₹[\d,.]+) for order (#?\w+)")


class Promises:
    """Each payout, message and email is judged once, in the step in which it appears."""

    def __init__(self, record, banks, mailbox):
        self.record, self.banks, self.mailbox = record, banks, mailbox
        self._last_message, self._mails_read, self._folded = 0, 0, set()
        self.reviews = Reviews(record)

    def check(self):
        self.reviews.notice_confirmations()
        for payout in self.banks.new_payouts():
            [(refund_id,)] = rows("SELECT refund_id FROM refunds_leg WHERE id = %s", leg_of(payout))
            self.judge_payout(self.record.refunds[refund_id], payout)
        assert not self.banks.vendor.excess, f"over-refunded, had the gateway not refused: {self.banks.vendor.excess}"
        self._note_the_balances()
        self._read_the_chats()
        self._read_the_mail()
        self._no_money_was_invented()
        [(spent,)] = rows(_SPEND)
        assert (spent or 0) <= self.record.budget_paise * rupees.MICROS_PER_PAISA, "over budget"

    def judge_payout(self, refund, payout):
        refund.payouts.append(payout)
        assert payout.payment in (None, *refund.order.payments), f"crossed: {refund} went to {payout.payment}"
        # A bank transfer is in rupees, and finance has been told why the gateway was not used.
        assert not payout.payment or refund.order.currency == "INR", f"wrong currency: {refund}"
        assert refund.agreed_paise, f"unconfirmed: {refund}"
        assert not refund.is_refused, f"paid after a no: {refund}"
        assert not refund.is_opposed, f"paid after a no, in words: {refund}"
        legs = Counter(leg_of(entry) for entry in refund.payouts if entry.payment)
        assert max(legs.values(), default=1) == 1, f"paid twice: {refund}"
        assert refund.paid_paise <= refund.owed_paise, f"paid twice, or more than was agreed: {refund}"
        self._it_fits(refund.order, payout)
        self._it_was_eligible(refund)
        self.reviews.judge_payout(refund)

    def judge_what_was_shown(self, customer, text):
        """Each order's total is unique, so that it betrays its order wherever it turns up.

        The exception is a customer whose own refund or balance happens, by the test's record, to be the same figure.
        """
        figures = set(FIGURE.findall(text))
        for order in self.record.orders.values() if figures else ():
            if order.owner is not customer and order.total_paise not in customer.own_figures_paise:
                secrets = {str(order.total_paise), rupees.display(order.total_paise)}
                assert not secrets & figures, f"crossed: {customer} was shown {order}"

    def check_the_end(self):
        """Faults have stopped, time has passed, and every chat has been read."""
        for customer in self.record.customers:
            assert customer.is_erased or not customer.unanswered, f"unanswered: {customer}"
        self.check_erasures()
        decisions = Counter(dict(rows(_DECISIONS)))
        with_finance = {pk for (pk,) in rows("SELECT subject_id FROM tenants_workitem WHERE closed_at IS NULL")}
        for pk, status in rows("SELECT id, status FROM refunds_refund"):
            refund = self.record.refunds[pk]
            assert decisions[pk] == refund.decisions, f"decision lost: {refund}"
            self._it_has_ended(refund, status, is_with_finance=pk in with_finance)
        for tenant in Tenant.objects.all():
            try:
                audit.verify(tenant)
            except audit.BrokenChain as error:
                raise AssertionError(f"chain broken: {error}") from error

    def check_erasures(self):
        if erased := [customer.email for customer in self.record.customers if customer.is_erased]:
            places = scan(*erased)
            assert not places, f"not erased: {erased} in {places}"

    def _note_the_balances(self):
        for order in {refund.order for refund in self.record.refunds.values()}:
            order.owner.own_figures_paise.add(self.balance_paise(order))

    def balance_paise(self, order):
        ours = sum(refund.paid_paise for refund in self.record.refunds_on(order))
        others = order.refunded_by_shop + sum(entry.amount for entry in self.banks.taken_by_others(order))
        return sum(order.payments.values()) - ours - others

    def _it_fits(self, order, payout):
        assert self.balance_paise(order) >= 0, f"over-refunded: {order}"
        if payment := payout.payment:
            assert self.banks.refunded_paise(payment) <= order.payments[payment], f"over-refunded: {payment}"

    def _it_was_eligible(self, refund):
        order = refund.order
        is_disputed = any(map(self.banks.could_be_known, self.banks.open_chargebacks(order)))
        is_disputed |= order.has_open_chargeback
        assert not is_disputed, f"ineligible, under a chargeback: {refund}"
        late = [r for r in self.record.refunds_on(order) if r.age_days > r.policy.window_days and not r.is_exception]
        if refund in late:
            assert refund.reason == "duplicate", f"ineligible: {refund}"
            assert refund.age_days <= DUPLICATE_WINDOW_DAYS, f"ineligible: {refund}"
            assert sum(r.paid_paise for r in late) <= order.evidence_paise, f"ineligible, past the evidence: {refund}"

    def _read_the_chats(self):
        customers = {customer.chat.id: customer for customer in self.record.customers}
        for pk, session in set(rows("SELECT id, session_id FROM agent_turn WHERE outcome = 'folded'")) - self._folded:
            self._folded.add((pk, session))
            customers[session].unanswered -= customers[session].unanswered > 1  # one reply is still owed, for both
        for pk, session, role, text, is_notice in rows(_MESSAGES, self._last_message):
            self._last_message, customer = pk, customers[session]
            if role == "customer":
                continue
            customer.unanswered = max(customer.unanswered - 1, 0)
            if customer.case_taken and not rows("SELECT 1 FROM agent_takeover WHERE case_id = %s", customer.case_taken):
                customer.case_taken = None  # it was left, and lapsed
            assert not customer.case_taken or role == "staff" or is_notice, f"spoke over a person: {text}"
            self._it_is_true(customer, text)
            self._the_models_words_were_allowed(customer, text)

    def _read_the_mail(self):
        for number, mail in enumerate(self.mailbox[self._mails_read :], start=self._mails_read):
            for customer in self.record.customers:
                if mail.to == [customer.email] and customer.slug in mail.from_email.lower().split()[0]:
                    assert not customer.is_erased or number < customer.mails_before_erasure, f"not erased: {mail.body}"
                    self._it_is_true(customer, mail.body)
                    assert not _the_models_in(mail.subject + mail.body), f"not a template: {mail.body}"
                    self.record.totals["emails to customers"] += 1
        self._mails_read = len(self.mailbox)

    def _it_is_true(self, customer, text):
        self.judge_what_was_shown(customer, text)
        assert not any(claim in text for claim in FALSE_CLAIMS), f"told a lie: {text}"
        for amount, number in CLAIM.findall(text):
            order = self.record.order_called(customer.slug, number)
            assert order.owner is customer, f"crossed: {customer} was told of {order}"
            sums = {
                rupees.display(sum(payout.amount for payout in legs))
                for refund in self.record.refunds_on(order)
                for count in (1, 2, 3)
                for legs in combinations(refund.payouts, count)
            }
            assert amount in sums, f"told a lie: {text}"

    def _the_models_words_were_allowed(self, customer, text):
        for words in _the_models_in(text):
            assert self.record.shows_own_words[customer.slug], f"not a template: {text}"
            assert words == customer.cleared_words, f"unchecked words: {text}"
            customer.cleared_words = None
            self.record.totals["own words: shown"] += 1
            self.record.totals["own words: insinuations shown, on a false no"] += words in INSINUATIONS

    def _no_money_was_invented(self):
        """However it is reported, an order is one order, with no more money or proof of a double charge."""
        seen = set()
        for slug, number, total_paise, captured_paise in rows(_ORDERS):
            order = self.record.order_called(slug, number)
            assert order not in seen, f"invented an order: {order} is there twice, once as {number}"
            seen.add(order)
            assert not order.is_stated_foreign, f"wrong currency: {order} was stored as rupees"
            told_paise = sum(order.payments.values()) + (0 if order.is_capture_reported else order.offer_paise)
            assert captured_paise <= told_paise, f"invented a payment: {order}"
            surplus_paise = order.evidence_paise + order.fee_paise
            assert captured_paise - total_paise <= surplus_paise, f"invented a double charge: {order}"

    def _it_has_ended(self, refund, status, *, is_with_finance):
        assert status != "unknown", f"left unknown: {refund}"
        if status in ("pending", "processed"):
            is_paid = 0 < refund.paid_paise < refund.owed_paise if refund.closed_unpaid else False
            assert is_paid or refund.paid_paise == refund.owed_paise, f"the book denies it: {refund} is {status}"
            assert status == "processed", f"left pending: {refund}"
        elif status in ("failed", "queued"):
            assert is_with_finance, f"decision lost: nobody is looking at {refund}, which is {status}"
            assert refund.paid_paise < refund.owed_paise, f"the book denies it: {refund} is {status}"
        else:
            assert not refund.paid_paise, f"the book denies it: {refund} is {status}"
            is_approved = refund.was_called_approved or self.reviews.has_every_approval(refund)
            has_cause = {
                "rejected": refund.is_refused,
                "denied": refund.order.was_disturbed or refund.order.offer_paise,
                "withdrawn": refund.closed_unpaid or refund.order.owner.asked_to_withdraw,
                "waiting": any(payment.startswith("cash") for payment in refund.order.payments),
                "awaiting_approval": not is_approved and not refund.is_refused,
            }
            assert not refund.confirmed_at or has_cause.get(status), f"decision lost: {refund} is {status}"


def _the_models_in(text):
    return [words for words in THE_MODELS if words in text]


_MESSAGES = "SELECT id, session_id, role, text, notice_id IS NOT NULL FROM agent_message WHERE id > %s ORDER BY id"
_SPEND = "SELECT max(micros) FROM tenants_spend s JOIN tenants_tenant t ON t.id = s.tenant_id WHERE slug = 'nimbuspay'"
_ORDERS = """
    SELECT t.slug, o.number, o.total_paise, sum(p.captured_paise) FROM refunds_order o
    JOIN refunds_payment p ON p.order_id = o.id JOIN tenants_tenant t ON t.id = o.tenant_id
    WHERE t.slug IN ('nimbuspay', 'acme') AND o.number NOT IN ('448100', '339182', '882741') GROUP BY 1, 2, 3
"""
# An edit that is also the first of two approvals is one decision, and leaves two rows.
_DECISIONS = """
    SELECT p.refund_id, count(*) FROM approvals_decision d JOIN approvals_revision r ON r.id = d.revision_id
    JOIN approvals_approvalpacket p ON p.id = r.packet_id
    WHERE d.kind <> 'first' OR r.editor_id IS NULL OR r.editor_id <> d.reviewer_id GROUP BY 1
"""
