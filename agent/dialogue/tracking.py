"""Answers "where is my order?" from the shop's shipments."""

from collections.abc import Sequence

from agent.dialogue import phrases, quick_replies
from agent.dialogue.replies import TemplateReply
from refunds.claims.kinds import Parcel
from refunds.models import Order
from refunds.models.orders import is_cancelled
from refunds.notices import claim_values, goods_wording, wording

ORDERS_TOLD = 3
_BUTTONS = (quick_replies.of_claim("not_received"), "ask_person")


def reply(newest_first: Sequence[Order], *, named: Sequence[str]) -> TemplateReply:
    """About the orders that were named; or else those that are still to come; or else the newest."""
    meant = [order for order in newest_first if order.number in named]
    meant = (meant or list(filter(_is_still_to_come, newest_first)) or [newest_first[0]])[:ORDERS_TOLD]
    return TemplateReply(
        "\n\n".join(map(_whereabouts, meant)),
        buttons=_BUTTONS,
        order_id=meant[0].number if len(meant) == 1 else None,
        is_a_miss=not any(map(_is_tracked, meant)),
    )


def _whereabouts(order: Order) -> str:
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
    parcels = claim_values.parcels(order, []) if _is_tracked(order) else []
    return any(Parcel.model_validate({"progress": parcel["status"]}).is_still_to_come for parcel in parcels)
