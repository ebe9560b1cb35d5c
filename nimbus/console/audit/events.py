"""Audit events in plain words. An action or a value that is not listed here is still shown, by its own name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from approvals.pages import claims
from nimbus.console.audit import reasons
from refunds.claims.amounts import Line
from refunds.claims.kinds import CLAIMS
from tenants import audit
from tenants.models import AuditEvent
from tenants.rupees import display
from tenants.templatetags.plain import spaced

_WORDING = {
    "refund.proposed": ("Refund proposed", ""),
    "refund.confirmed": ("Refund confirmed", "info"),
    "refund.gated": ("Stopped for review", "warn"),
    "refund.released": ("Queued for payment", "info"),
    "refund.sent": ("Cleared for payment", "info"),
    "refund.timed_out": ("No answer from the gateway", "warn"),
    "refund.accepted": ("Accepted by the gateway", "good"),
    "refund.paid": ("Paid", "good"),
    "refund.failed": ("Failed at the gateway", "bad"),
    "refund.denied": ("Declined by policy", "bad"),
    "refund.rejected": ("Closed unpaid", "bad"),
    "refund.withdrawn": ("Withdrawn", ""),
    "refund.left_to_finance": ("Left to finance to pay", "warn"),
    "refund.held_up": ("Held up at the gateway", "warn"),
    "refund.given_up": ("Found absent at the gateway", "bad"),
    "refund.sent_again": ("Sent again by finance", "info"),
    "refund.recovered": ("Found already sent, after a restore", "warn"),
    "refund.requeued": ("Waiting to be paid", "info"),
    "refund.waiting": ("Waiting", "info"),
    "refund.photo_added": ("Photo added", ""),
    "refund.cut_to_return": ("Cut to what came back", "warn"),
    "refund.payout_details_given": ("Payout details given", ""),
    "refund.batched": ("Put in a batch", "info"),
    "refund.unbatched": ("Taken out of its batch, unpaid", "warn"),
    "wait.reminded": ("Reminder sent", ""),
    "wait.ended": ("Wait ended", ""),
    "settlement.recorded": ("Settlement recorded", "info"),
    "settlement.approved": ("Settlement approved", "good"),
    "settlement.discarded": ("Settlement discarded", ""),
    "payment.refunded_outside": ("Refunded outside Nimbus", "warn"),
    "payment.outside_refund_failed": ("An outside refund failed", ""),
    "payment.charged_back": ("Chargeback", "warn"),
    "payment.capture_corrected": ("The gateway captured another amount", "warn"),
    "payment.refunds_counted_once": ("The shop's refund and the gateway's were taken as one", "warn"),
    "payment.linked": ("Found at the gateway behind the store", ""),
    "payment.overruled": ("The shop's refunded total was set aside", "warn"),
    "approval.approved": ("Approved", "good"),
    "approval.first_approved": ("First of two approvals", "good"),
    "approval.edited": ("Amount edited", "info"),
    "approval.rejected": ("Rejected", "bad"),
    "approval.escalated": ("Escalated", "warn"),
    "approval.noted": ("Note added", ""),
    "api_key.issued": ("API key issued", ""),
    "api_key.changed": ("API key’s permissions changed", ""),
    "refund.raised_by_api": ("Raised by the shop’s server", ""),
    "staff.signed_in": ("Signed in", ""),
    "controls.proposed": ("Looser controls proposed", "warn"),
    "controls.discarded": ("Looser controls discarded", ""),
    "switch.set": ("Switch set", "warn"),
}
# Said by the title or the page around it. The audit page shows every event whole as well.
_LEFT_OUT = {"refund_id", "packet_id", "note_id", "customer_id", "key", "reviewer", "revision", "packet_sha256"}
_LEFT_OUT |= {"original_amount_paise", "previous_amount_paise", "reviewed_amount_paise", "text_sha256", "reason_id"}
_LEFT_OUT |= {"wait_id", "photo_id"}
_CODE_NAMES = {"triggers", "reviewer_role", "cause", "kind", "waiting_for"}


@dataclass(frozen=True)
class EventText:
    event: AuditEvent
    reason: str  # what its actor typed
    item_names: Mapping[str, str]  # by id, which is all that an event holds

    @property
    def title(self) -> str:
        return _WORDING.get(self.event.action, (spaced(self.event.action), ""))[0]

    @property
    def tone(self) -> str:
        return _WORDING.get(self.event.action, ("", ""))[1]

    @property
    def actor(self) -> str:
        return "customer" if self.event.actor.startswith("cus_") else self.event.actor

    @property
    def as_hashed(self) -> dict[str, Any]:
        return audit.entry(self.event)

    @property
    def details(self) -> list[str]:
        return list(self._details())

    def _details(self) -> Iterator[str]:
        data = dict(self.event.data)
        before, after = data.pop("before", None), data.pop("after", None)
        if isinstance(amount_paise := data.pop("amount_paise", None), int):
            previous_paise = data.get("previous_amount_paise", amount_paise)
            yield " → ".join(map(display, dict.fromkeys([previous_paise, amount_paise])))
        if self.event.action.startswith("refund.") and data.get("claim") in CLAIMS:
            data.pop("reason", None)
            yield f"Claim: {CLAIMS[data.pop('claim')].label}"
            for line in map(Line.model_validate, data.pop("lines", [])):
                yield f"{claims.name_of(line, self.item_names)}: {display(line.amount_paise)}"
        for name, value in data.items():
            if value and name not in _LEFT_OUT:
                yield _label(name) if value is True else f"{_label(name)}: {_value(name, value)}"
        if isinstance(before, dict) and isinstance(after, dict):
            for name in after:
                if before.get(name) != after[name]:
                    yield f"{_label(name)}: {_value(name, before.get(name))} → {_value(name, after[name])}"
        elif isinstance(after, str) and not self.event.action.startswith("refund."):
            yield f"{before} → {after}" if before else after


def describe(events: Iterable[AuditEvent], *, item_names: Mapping[str, str] | None = None) -> list[EventText]:
    events = list(events)
    typed = reasons.by_seq(events)
    return [EventText(event, typed.get(event.seq, ""), item_names or {}) for event in events]


def _label(name: str) -> str:
    return spaced(name.removesuffix("_paise"))


def _value(name: str, value: Any) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case int() if name.endswith("_paise"):
            return display(value)
        case list():
            return ", ".join(_value(name, item) for item in value) or "none"
        case dict():
            return f"({', '.join(f'{_label(key).lower()} {_value(key, item)}' for key, item in value.items())})"
    return spaced(str(value)).lower() if name in _CODE_NAMES else str(value)
