"""The accountant's export: a line for each part of a refund that was sent, so that it ties to a statement."""

from collections.abc import Iterator
from typing import Any

from refunds.models import Leg, Settlement
from refunds.payouts import leg_status
from refunds.periods import Period
from tenants.database import in_batches
from tenants.spreadsheets import rupees

HEADER = (
    "Sent at",
    "Refund",
    "Order",
    "Reason",
    "Paid through",
    "Status",
    "Amount (INR)",
    "Refunded (INR)",
    "Payment id",
    "Gateway refund id",
    "Bank reference",
    "Released by",
    "Settlement recorded by",
    "Settlement approved by",
    "Why it was closed unpaid",
)


def rows(period: Period) -> Iterator[list[Any]]:
    """`Refunded` is the column to add up: it is zero unless the money left."""
    legs = period.legs().filter(refund__is_rehearsal=False)
    legs = legs.select_related("payment", "refund__order", "refund__gateway_account")
    for leg in in_batches(legs.prefetch_related("refund__settlements"), "sent_at", "pk"):
        refund, settlement = leg.refund, _settlement_of(leg)
        yield [
            leg.sent_at,
            refund.pk,
            refund.order.number,
            refund.reason,
            "Bank transfer" if leg.is_transfer else str(refund.gateway_account),
            Leg.Status.FAILED if leg.status == Leg.Status.CANCELLED else leg.status,
            rupees(leg.amount_paise),
            rupees(leg.amount_paise if leg.status in leg_status.ACCEPTED_LEGS else 0),
            "" if leg.payment.reference_is_ours else leg.payment.reference,
            leg.gateway_refund_id,
            leg.bank_reference,
            refund.released_by,
            *((settlement.recorded_by, settlement.decided_by, settlement.note) if settlement else ("", "", "")),
        ]


def _settlement_of(leg: Leg) -> Settlement | None:
    """The one that ended this leg, or that made it."""
    for each in leg.refund.settlements.all():
        made_it = leg.is_transfer and each.bank_reference == leg.bank_reference
        if each.state == Settlement.State.APPROVED and (made_it or leg.pk in each.leg_ids):
            return each
    return None
