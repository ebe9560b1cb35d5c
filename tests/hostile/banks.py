"""Where the money is: NimbusPay's fake Razorpay or Stripe, Acme's sandbox, and finance's bank transfers."""

from dataclasses import dataclass

from refunds.gateways.base import REFERENCE_FIELD
from tests.fakes.vendor import Entry
from tests.hostile.record import rows


@dataclass
class Transfer:
    amount: int
    payment: None = None
    status: str = "processed"


def leg_of(entry):
    """The reference under which Nimbus asked for a refund. One made in the dashboard has none."""
    return (entry.fields.get("notes") or entry.fields.get("metadata") or {}).get(REFERENCE_FIELD)


class Banks:
    def __init__(self, vendor, sandbox):
        self.vendor, self.sandbox = vendor, sandbox
        self.in_the_post = []  # webhooks that have yet to arrive: each an entry, and a body that may be stale by now
        self.heard_of = set()
        self._on_sandbox, self._entries_seen = {}, 0

    def new_payouts(self):
        """What Nimbus has had paid since the last call."""
        new = [entry for entry in self.vendor.refunds[self._entries_seen :] if leg_of(entry)]
        self._entries_seen = len(self.vendor.refunds)
        for entry in new:
            self.announce(entry)
        for pk, leg, payment, amount in rows(
            "SELECT id, reference, payment_reference, amount_paise FROM refunds_sandboxpayout"
        ):
            if pk not in self._on_sandbox:
                self._on_sandbox[pk] = Entry(pk, payment, amount, "processed", {"notes": {REFERENCE_FIELD: leg}})
                new.append(self._on_sandbox[pk])
        return new

    def announce(self, entry):
        self.in_the_post.append((entry, self.vendor.event(entry)))

    def refunded_paise(self, payment):
        on_sandbox = [entry.amount for entry in self._on_sandbox.values() if entry.payment == payment]
        return sum(self.vendor.paid(payment) + on_sandbox)

    def taken_by_others(self, order):
        """Dashboard refunds and lost chargebacks."""
        outside = [entry for entry in self.vendor.refunds if not leg_of(entry) and entry.status != "failed"]
        lost = [entry for entry in self.vendor.disputes if entry.status == "lost"]
        return [entry for entry in outside + lost if entry.payment in order.payments and self.could_be_known(entry)]

    def open_chargebacks(self, order):
        return [entry for entry in self.vendor.disputes if entry.payment in order.payments and entry.status == "open"]

    def could_be_known(self, entry):
        """Finance may record a transfer while the gateway is down, and Nimbus then has only its webhooks to go by."""
        return not self.vendor.is_down or (entry.id, entry.status) in self.heard_of

    def recover(self):
        self.vendor.is_down, self.vendor.new_status, self.sandbox.can_be_searched = False, "processed", True
        self.vendor.faults.clear()
        self.sandbox.faults.clear()
