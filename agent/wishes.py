"""What the customer has asked for so far, pieced together across messages so that they never repeat themselves."""

import re
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from agent import handoffs, reading
from agent.models import Session
from agent.reading import Act, Cue, Intent, Reading
from refunds.models import Order, Reason, Refund, Status
from tenants import rupees
from tenants.scope import current_tenant

ORDERS_RECOGNISED = 200
ORDERS_LISTED = 8

Slot = Literal["order", "amount", "reason"]
Offer = Literal["refund", "next_order", "new_amount", "withdrawal", "person", "more_help"]


class Ask(BaseModel):
    """What is wanted on one order."""

    order_id: str | None = None
    amount_paise: int | None = None
    amount_is_unclear: bool = False
    wants_everything: bool = False
    reason: Reason | None = None
    reason_is_sure: bool = False

    def take_amount(self, said: Reading) -> None:
        if said.names_amount:
            is_payable = said.amount_paise is None or said.amount_paise >= Refund.SMALLEST_PAISE
            self.amount_paise = said.amount_paise if is_payable else None
            self.wants_everything = said.wants_everything and said.amount_paise is None
            self.amount_is_unclear = said.amount_is_unclear or not is_payable

    def take_reason(self, said: Reading) -> None:
        if said.reason and (said.reason_is_sure or not self.reason_is_sure):
            self.reason, self.reason_is_sure = Reason(said.reason), said.reason_is_sure


class Wish(Ask):
    is_for_refund: bool = False
    queue: list[Ask] = []  # orders that were named with this one, and wait their turn

    refund_id: str | None = None  # what came of it
    last_refund_id: str | None = None  # what came of the one before
    expecting: Slot | None = None  # what we last asked for
    offer: Offer | None = None  # or what a plain yes would agree to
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

    def turned_to(self, ask: Ask, *, is_for_refund: bool = True) -> "Wish":
        """Another order's wish, in the same conversation."""
        moved_on = {
            "is_for_refund": is_for_refund,
            "queue": [queued for queued in self.queue if queued.order_id != ask.order_id],
            "refund_id": None,
            "last_refund_id": self.refund_id or self.last_refund_id,
        }
        return self.model_copy(update=dict(ask) | moved_on)

    def settled(self) -> "Wish":
        return self.turned_to(Ask(), is_for_refund=False)


@dataclass(frozen=True)
class Heard:
    """One message, understood in the light of the conversation."""

    text: str
    reading: Reading
    intent: Intent  # "2000" is a refund request when it answers "how much?"
    wish: Wish
    named_order_ids: tuple[str, ...]
    order: Order | None  # the wish's
    before: Wish  # as it stood when the message came
    last_refund: Refund | None  # this conversation's latest, whatever became of it
    open_case_id: str | None

    @property
    def adds_to_the_wish(self) -> bool:
        return any(getattr(self.wish, name) != getattr(self.before, name) for name in Ask.model_fields)


def standing(session: Session) -> tuple[Wish, Refund | None]:
    """The wish, and the latest refund. A wish can be amended only while its proposal is open."""
    wish = Wish.model_validate(session.wish)
    refund_id = wish.refund_id or wish.last_refund_id
    last = Refund.objects.select_related("order").filter(pk=refund_id).first() if refund_id else None
    is_settled = wish.refund_id and last and last.status != Status.AWAITING_CUSTOMER
    return wish.settled() if is_settled else wish, last


def hear(session: Session, text: str) -> Heard:
    """The one place where a message is read."""
    before, last = standing(session)
    orders = {o.number: o for o in session.customer.orders.order_by("-placed_at")[:ORDERS_RECOGNISED]}
    said = reading.read(text, order_ids=list(orders), expecting=before.expecting)
    named = _named_orders(said, before, last, newest_first=list(orders))
    if not named and before.expecting == "order":
        named = _described_order(text, said, [orders[id] for id in before.listed_order_ids if id in orders])
    case_id = handoffs.cases().filter(subject_id=session.pk, closed_at=None).values_list("pk", flat=True).first()
    intent = Intent.HUMAN if case_id and Cue.MY_CASE in said.cues else _intent(said, before, last, named)

    wish = before
    if intent == Intent.REFUND_REQUEST:
        wish = _extend(before, text, said, named)
        _fill_in(wish, said, last, only_order=next(iter(orders)) if len(orders) == 1 else None)
    elif said.act == Act.NO and (before.offer or before.expecting) and not _is_none_of_those(said, before):
        wish = before.settled().model_copy(update={"queue": []})
    elif intent == Intent.HUMAN and not before.is_for_refund:
        about = named[0] if named else _disputed_order(session, said, last)
        wish = before.model_copy(update={"order_id": about})
    return Heard(text, said, intent, wish, named, orders.get(wish.order_id or ""), before, last, case_id)


def _named_orders(said: Reading, wish: Wish, last: Refund | None, *, newest_first: list[str]) -> tuple[str, ...]:
    if said.order_ids:
        return said.order_ids
    listed, position = wish.listed_order_ids or newest_first[:ORDERS_LISTED], said.list_position
    if position and abs(position) <= len(listed):
        return (listed[position - 1 if position > 0 else position],)
    if Cue.ALL_ORDERS in said.cues:
        return tuple(listed)
    if Cue.ANOTHER in said.cues and last and len(others := set(newest_first) - {last.order.number}) == 1:
        return tuple(others)
    return tuple(newest_first[:1]) if said.wants_latest_order else ()


def _described_order(text: str, said: Reading, listed: list[Order]) -> tuple[str, ...]:
    """“The ₹900 one” or “the one from 5 June”, if only one in the list fits."""

    def fits(order: Order) -> bool:
        placed = current_tenant().local_date(order.placed_at)
        day, month = rf"\b0?{placed.day}(?:st|nd|rd|th)?\b", rf"\b{placed:%b}[a-z]*"
        is_dated = re.search(rf"{day} (?:of )?{month}|{month} {day}", text, re.IGNORECASE)
        return bool(is_dated) or said.amount_paise == order.total_paise

    fitting = tuple(order.number for order in listed if fits(order))
    return fitting if len(fitting) == 1 else ()


def _intent(said: Reading, wish: Wish, last: Refund | None, named: tuple[str, ...]) -> Intent:
    """What a message that is no request in itself comes to, after what has been said."""
    if said.act == Act.YES:
        if wish.expecting or wish.offer in ("refund", "next_order", "new_amount"):
            return Intent.REFUND_REQUEST
        return Intent.HUMAN if wish.offer == "person" else Intent.OTHER
    if Cue.ARE_YOU_A_BOT in said.cues or _is_none_of_those(said, wish):
        return Intent.OTHER
    if len(named) > 1 and Cue.DONT in said.cues and not said.sure:  # "don't refund this, refund that"
        return Intent.REFUND_REQUEST
    if said.act is not None or (said.intent != Intent.OTHER and said.sure):
        return said.intent

    names_an_order = bool(named or said.unknown_order_id)
    if wish.is_for_refund and (names_an_order or said.reason or said.names_amount or wish.expecting):
        return Intent.REFUND_REQUEST
    if said.intent != Intent.OTHER or Cue.WHERE_IS_MY_ORDER in said.cues:
        return said.intent
    follows_on = said.names_amount or (names_an_order and said.cues & {Cue.LIKEWISE, Cue.INSTEAD})
    if last and (said.cues & {Cue.ANOTHER, Cue.THE_REST} or (follows_on and not said.sure)):
        return Intent.REFUND_REQUEST
    # A bare order number is answered with where that order stands, and the offer of a refund.
    return Intent.REFUND_STATUS if names_an_order or (last and Cue.HOW_LONG in said.cues) else Intent.OTHER


def _is_none_of_those(said: Reading, wish: Wish) -> bool:
    return wish.expecting == "order" and Cue.NONE_OF_THEM in said.cues and not said.order_ids


def _extend(wish: Wish, text: str, said: Reading, named: tuple[str, ...]) -> Wish:
    if said.act == Act.YES and wish.offer == "next_order" and wish.queue:
        return wish.turned_to(wish.queue[0])
    if len(named) > 1 and (asks := _one_for_each(wish, text, said, named)):
        return wish.model_copy(update={"queue": asks}).turned_to(asks[0])

    order_id = named[0] if len(named) == 1 else None
    changes_order = (named or said.unknown_order_id or Cue.ANOTHER in said.cues) and order_id != wish.order_id
    if queued := next((ask for ask in wish.queue if ask.order_id == order_id), None):
        wish = wish.turned_to(queued)
    elif changes_order and wish.order_id:  # any amount was meant for the other order
        wish = wish.turned_to(Ask(order_id=order_id, reason=wish.reason))
    else:
        wish = wish.model_copy(update={"is_for_refund": True, "order_id": order_id or wish.order_id})

    if not (wish.expecting == "reason" and len(text) == 1):  # "2" is no answer to "why?", and no amount either
        wish.take_amount(said)
    if wish.last_refund_id and Cue.LIKEWISE in said.cues and said.reason == "courtesy" and not said.reason_is_sure:
        return wish  # "same as before" is no new reason
    wish.take_reason(said)
    if wish.expecting == "reason" and said.intent == Intent.REFUND_REQUEST and not (named or said.names_amount):
        wish.reason = wish.reason or Reason.COURTESY  # "just refund it": they need give no reason
    return wish


def _one_for_each(wish: Wish, text: str, said: Reading, named: tuple[str, ...]) -> list[Ask]:
    """Each order gets what its own part of the message says. A reason that is given once is for all."""
    parts = reading.read_each(text, order_ids=named)
    asks = []
    for order_id in named:
        ask, part = Ask(order_id=order_id, reason=wish.reason), parts.get(order_id)
        if part is None:
            ask.amount_is_unclear = said.amount_paise is not None or said.amount_is_unclear
        elif Cue.DONT in part.cues:
            continue
        else:
            ask.take_amount(part)
        ask.take_reason(part if part and part.reason else said)
        asks.append(ask)
    return asks


def _fill_in(wish: Wish, said: Reading, last: Refund | None, *, only_order: str | None) -> None:
    """Supply what the customer has already told us, or what can only be one thing."""
    if wish.order_id is None and not said.unknown_order_id and Cue.ANOTHER not in said.cues:
        argues = last and last.status == Status.DENIED and said.reason
        refers_back = (said.names_amount or said.cues & {Cue.IT, Cue.THE_REST} or argues) and wish.expecting != "order"
        wish.order_id = last.order.number if last and refers_back else only_order
    if wish.reason is None and last and (wish.order_id == last.order.number or Cue.LIKEWISE in said.cues):
        wish.reason = Reason(last.reason)
    for queued in wish.queue:
        queued.reason = queued.reason or (wish.reason if wish.expecting == "reason" else None)


def _disputed_order(session: Session, said: Reading, last: Refund | None) -> str | None:
    """An appeal may come in a new conversation, days after the decision."""
    if said.act == Act.APPEAL:
        declined = session.customer.refunds.filter(status__in=[Status.DENIED, Status.REJECTED])
        last = declined.select_related("order").order_by("created_at").last() or last
    return last.order.number if last else None
