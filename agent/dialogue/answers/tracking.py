"""Answers "where is my order?" from the shop's shipments."""

from collections.abc import Sequence

from agent.dialogue import phrases, quick_replies
from agent.dialogue.replies import Reply
from refunds.claims.goods import NEVER_ARRIVES, Progress
from refunds.claims.kinds import Parcel
from refunds.models import Order
from refunds.models.orders import is_cancelled
from refunds.notices import claim_values, goods_wording, wording

ORDERS_TOLD = 3
_BUTTONS = (quick_replies.of_claim("not_received"),)


def reply(newest_first: Sequence[Order], *, named: Sequence[str]) -> Reply:
    """About the orders that were named; or else those that have not arrived; or else the newest."""
    meant = [order for order in newest_first if order.number in named]
    meant = (meant or list(filter(_has_not_arrived, newest_first)) or [newest_first[0]])[:ORDERS_TOLD]
    return Reply(
        "\n\n".join(map(whereabouts, meant)),
        buttons=_BUTTONS,
        order_id=meant[0].number if len(meant) == 1 else None,
        listed_order_ids=tuple(order.number for order in meant) if meant[1:] else (),
    )


def whereabouts(order: Order) -> str:
    if not _is_tracked(order):
        return phrases.say("order_status", order=order.number, status=order.status)
    told = [goods_wording.of_parcel(parcel) for parcel in claim_values.parcels(order, [])]
    if order.promised_by and _is_still_to_come(order):
        told.append(wording.fill(wording.PROMISED, {"promised_on": order.promised_by.isoformat()}))
    return "\n".join([f"{phrases.say('order', order=order.number)}:", *told])


def _is_tracked(order: Order) -> bool:
    """A cancelled order with no shipment is not waiting for one."""
    return bool(order.shipments) or (order.shipments is not None and not is_cancelled(order.status))


def _is_still_to_come(order: Order) -> bool:
    return any(Parcel(progress=progress).is_still_to_come for progress in progress_of(order))


def progress_of(order: Order) -> set[Progress]:
    """Of its parcels. Empty if the shop has not said."""
    return {Progress(parcel["status"]) for parcel in claim_values.parcels(order, [])} if _is_tracked(order) else set()


def _has_not_arrived(order: Order) -> bool:
    return bool(progress_of(order) - {Progress.DELIVERED, Progress.DISPATCHED})


def never_arrives(order: Order) -> bool:
    return bool(progress := progress_of(order)) and progress <= set(NEVER_ARRIVES)
