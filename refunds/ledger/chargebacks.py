"""What chargebacks have taken from an order. The shop and the gateway may each report one, under ids of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from refunds.models import Dispute, GatewayChargeback, Payment


@dataclass(frozen=True)
class Chargebacks:
    is_any_open: bool
    lost: Counter[int | None]  # paise, by payment if one is named


def of(
    payments: Sequence[Payment], disputes: Sequence[Dispute], at_gateway: Sequence[GatewayChargeback]
) -> Chargebacks:
    by_the_shop = {d.reference: d for d in disputes if d.kind == Dispute.Kind.CHARGEBACK}
    payment_ids = {reference: payment.pk for payment in payments for reference in payment.references}
    is_any_open, lost = False, Counter[int | None]()
    for seen in at_gateway:
        # One that came before its order has no dispute yet. Where the shop differs, the lower balance stands.
        statuses = {seen.status, by_the_shop.pop(seen.reference, seen).status}
        if not any(other.supersedes(seen) for other in at_gateway):
            is_any_open |= Dispute.Status.OPEN in statuses and Dispute.Status.LOST not in statuses
            if Dispute.Status.LOST in statuses:
                lost[payment_ids.get(seen.payment_reference) or payment_ids[seen.payment_alias]] += seen.amount_paise

    lost_by_the_shop = Counter[int | None]()
    for dispute in by_the_shop.values():
        is_any_open |= dispute.status == Dispute.Status.OPEN
        if dispute.status == Dispute.Status.LOST:
            lost_by_the_shop[dispute.payment_id] += dispute.amount_paise
    # The two most likely speak of the same losses, so the larger counts and never the sum.
    lost_by_the_shop[None] -= (lost - lost_by_the_shop).total()
    return Chargebacks(is_any_open, lost | lost_by_the_shop)
