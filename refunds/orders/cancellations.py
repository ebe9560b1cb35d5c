"""What news of an order means for a request to cancel it."""

from collections.abc import Collection, Sequence

from refunds.claims import goods
from refunds.claims.kinds import CLAIMS
from refunds.ledger import transitions
from refunds.models import Order, Refund, Wait, WaitingFor
from tenants.jobs import idempotency, leases
from tenants.rupees import display

_CLAIMS = [name for name, kind in CLAIMS.items() if kind.stops_the_order]


def has_shipped(order: Order, item_ids: Collection[str]) -> bool:
    """Any of these items, or with none named, anything."""
    return any(not item_ids or any(map(each.holds, item_ids)) for each in goods.shipments_of(order) or ())


def follow_up(changed: Sequence[Order]) -> None:
    """Takes orders that are locked and saved. A worker reads each again, since paying needs an earlier lock."""
    if not changed:
        return
    for wait in Wait.objects.filter(order__in=changed, kind=WaitingFor.CANCELLATION, ending=""):
        leases.wake(wait)
    shipped = {order.pk: order for order in changed if order.shipments}
    for refund in Refund.objects.filter(
        order__in=shipped, claim__in=_CLAIMS, sent_at__isnull=False, is_rehearsal=False
    ):
        if has_shipped(shipped[refund.order_id], refund.claimed_items):
            _report_once(refund, shipped[refund.order_id])


def _report_once(refund: Refund, order: Order) -> None:
    def report() -> dict[str, str]:
        summary = f"It was shipped, though {display(refund.amount_paise)} was released to cancel it. Stop the parcel."
        transitions.open_order_case(order, subject_id=refund.pk, summary=summary)
        return {}

    idempotency.once(idempotency.key("shipped_after", refund.pk), report)
