"""What the customer has asked for so far, pieced together across messages so that they never repeat themselves."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agent import reading
from agent.models import Session
from agent.reading import Act, Intent, Reading
from refunds.models import Order, Reason, Refund, Status
from tenants import rupees

ORDERS_RECOGNISED = 200

Slot = Literal["order", "amount", "reason"]


class Wish(BaseModel):
    is_for_refund: bool = False
    order_id: str | None = None
    amount_paise: int | None = None
    amount_is_unclear: bool = False
    wants_everything: bool = False
    reason: Reason | None = None
    reason_is_sure: bool = False

    refund_id: str | None = None  # what came of it
    expecting: Slot | None = None  # what we last asked
    listed_order_ids: list[str] = []  # as we last listed them, for "the second one"
    misses: int = 0  # messages running that got us no further

    @property
    def goal(self) -> str:
        if not self.is_for_refund:
            return "answer the customer"
        amount = rupees.display(self.amount_paise) if self.amount_paise else "all" if self.wants_everything else None
        parts = {"order": self.order_id, "amount": amount, "reason": self.reason}
        return ", ".join(["refund", *(f"{name} {value}" for name, value in parts.items() if value)])

    @property
    def missing(self) -> tuple[Slot, ...]:
        lacks: dict[Slot, bool] = {
            "order": self.order_id is None,
            "reason": self.reason is None,
            "amount": self.amount_is_unclear,
        }
        return tuple(slot for slot, is_missing in lacks.items() if is_missing and self.is_for_refund)


@dataclass(frozen=True)
class Heard:
    """One message, understood in the light of the conversation."""

    text: str
    reading: Reading
    intent: Intent  # "2000" is a refund request when it answers "how much?"
    wish: Wish
    named_order_ids: tuple[str, ...]
    order: Order | None  # the wish's


def hear(session: Session, text: str) -> Heard:
    """The one place where a message is read."""
    wish = _still_standing(Wish.model_validate(session.wish))
    orders = {o.number: o for o in session.customer.orders.order_by("-placed_at")[:ORDERS_RECOGNISED]}
    said = reading.read(text, order_ids=list(orders), expecting=wish.expecting)
    named = _named_orders(said, wish, newest_first=list(orders))
    intent = Intent.REFUND_REQUEST if _continues(said, wish, named) else said.intent

    if intent == Intent.REFUND_REQUEST:
        wish = _extend(wish, said, named)
        if wish.order_id is None and len(orders) == 1 and not said.unknown_order_id:
            wish.order_id = next(iter(orders))
    return Heard(text, said, intent, wish, named, orders.get(wish.order_id or ""))


def _still_standing(wish: Wish) -> Wish:
    """While its proposal is open a wish can be amended. After that, only a denial is worth following up."""
    status = Refund.objects.filter(pk=wish.refund_id).values_list("status", flat=True).first()
    if status is None or status == Status.AWAITING_CUSTOMER:
        return wish
    return Wish(order_id=wish.order_id if status == Status.DENIED else None)


def _named_orders(said: Reading, wish: Wish, *, newest_first: list[str]) -> tuple[str, ...]:
    if said.order_ids:
        return said.order_ids
    listed, position = wish.listed_order_ids or newest_first, said.list_position
    if position and abs(position) <= len(listed):
        return (listed[position - 1 if position > 0 else position],)
    return tuple(newest_first[:1]) if said.wants_latest_order else ()


def _continues(said: Reading, wish: Wish, named: tuple[str, ...]) -> bool:
    """Whether a message that is no request in itself adds to one that is under way."""
    changes_subject = said.act is not None or (said.intent != Intent.OTHER and said.sure)
    if not wish.is_for_refund or changes_subject:
        return False
    names_amount = said.amount_paise is not None or said.amount_is_unclear or said.wants_everything
    return bool(named or said.unknown_order_id or said.reason or names_amount or wish.expecting)


def _extend(wish: Wish, said: Reading, named: tuple[str, ...]) -> Wish:
    wish = wish.model_copy()
    if named or said.unknown_order_id:
        order_id = named[0] if len(named) == 1 else None
        if wish.order_id not in (None, order_id):  # the amount was meant for the other order
            wish.amount_paise, wish.wants_everything, wish.amount_is_unclear = None, False, False
        wish.order_id = order_id
    if said.amount_paise is not None or said.wants_everything or said.amount_is_unclear:
        is_payable = said.amount_paise is None or said.amount_paise >= Refund.SMALLEST_PAISE
        wish.amount_paise = said.amount_paise if is_payable else None
        wish.wants_everything = said.wants_everything and said.amount_paise is None
        wish.amount_is_unclear = said.amount_is_unclear or not is_payable
    if said.reason and (said.reason_is_sure or not wish.reason_is_sure):
        wish.reason, wish.reason_is_sure = Reason(said.reason), said.reason_is_sure
    elif wish.expecting == "reason" and not named and said.act not in (Act.YES, Act.NO):
        wish.reason = wish.reason or Reason.COURTESY  # an answer that is neither a delay nor a duplicate
    wish.is_for_refund = True
    return wish
