"""Reads one message in the light of the conversation, and works out the state that follows from it."""

import re
from dataclasses import dataclass, replace

from agent import reading
from agent.dialogue import questions, taps
from agent.dialogue import state as dialogue_state
from agent.dialogue.quick_replies import ORDERS_LISTED
from agent.dialogue.replies import TemplateReply
from agent.dialogue.state import DialogueState, OrderRequest
from agent.models import Session
from agent.reading import Act, Cue, Intent, Reading
from refunds.claims.kinds import CLAIMS, MEANT_BY, Claim
from refunds.models import UNFINISHED, Customer, Order, Reason, Refund, Status
from tenants.scope import current_tenant

ORDERS_RECOGNISED = 200


@dataclass(frozen=True)
class Interpretation:
    """One message, understood in the light of the conversation."""

    text: str
    reading: Reading
    intent: Intent  # "2000" is a refund request when it answers "how much?"
    state: DialogueState
    named_order_ids: tuple[str, ...]
    order: Order | None  # the one that `state` names
    before: DialogueState  # as it stood when the message came
    last_refund: Refund | None  # this conversation's latest, whatever became of it
    open_case_id: str | None
    customer: Customer
    orders: tuple[Order, ...]  # newest first
    is_a_tapped_answer: bool
    question: TemplateReply | None  # what must be asked before the claim can be judged

    @property
    def adds_to_the_request(self) -> bool:
        return any(getattr(self.state, name) != getattr(self.before, name) for name in OrderRequest.model_fields)


def interpret(session: Session, text: str) -> Interpretation:
    """The one place where a message is read."""
    before, last = dialogue_state.load(session)
    orders = {o.number: o for o in session.customer.orders.order_by("-placed_at")[:ORDERS_RECOGNISED]}
    if tap := taps.read(text, before, orders):
        said = tap.reading
    else:
        expecting = None if before.expecting == "items" else before.expecting
        said = _weigh_claim(reading.read(text, order_ids=list(orders), expecting=expecting), session, before)
    named = _named_orders(said, before, last, newest_first=list(orders))
    if not named and before.expecting == "order":
        named = _described_order(text, said, [orders[id] for id in before.listed_order_ids if id in orders])
    case_id = session.handoff_cases().filter(closed_at=None).values_list("pk", flat=True).first()
    intent = Intent.HUMAN if case_id and Cue.MY_CASE in said.cues else _intent(said, before, last, named)

    state = before
    if intent == Intent.REFUND_REQUEST:
        state = _extend(before, text, said, named)
        state.picks = tap.picks if tap and tap.picks else state.picks
        _fill_in(state, said, last, only_order=next(iter(orders)) if len(orders) == 1 else None)
    elif said.act == Act.NO and (before.offer or before.expecting) and not _is_none_of_those(said, before):
        state = before.closed().model_copy(update={"queue": []})
    elif intent == Intent.HUMAN and not before.is_for_refund:
        about = named[0] if named else _disputed_order(session, said, last)
        state = before.model_copy(update={"order_id": about})
    order = orders.get(state.order_id or "")
    return Interpretation(
        text=text,
        reading=said,
        intent=intent,
        state=state,
        named_order_ids=named,
        order=order,
        before=before,
        last_refund=last,
        open_case_id=case_id,
        customer=session.customer,
        orders=tuple(orders.values()),
        is_a_tapped_answer=bool(tap and tap.is_an_answer),
        question=questions.next_for(order, state) if order and intent == Intent.REFUND_REQUEST else None,
    )


def _weigh_claim(said: Reading, session: Session, state: DialogueState) -> Reading:
    """“Cancel my order” and “my parcel is lost” are requests, unless they may be about a refund that was asked for."""
    if Cue.WHAT_IF in said.cues and said.claims_mentioned and not (said.order_ids or state.is_for_refund):
        return replace(said, intent=Intent.POLICY_QUESTION, sure=True, claim=None)
    if not said.claim:
        return said
    refunds = session.customer.refunds.filter(is_rehearsal=False)
    if said.order_ids:
        refunds = refunds.filter(order__number__in=said.order_ids)
    names_the_goods = Cue.THE_GOODS in said.cues
    if CLAIMS[said.claim].stops_the_order and (said.act == Act.WITHDRAW or not names_the_goods):
        is_mid_request = state.expecting in ("items", "amount")
        if is_mid_request or refunds.filter(status__in=[Status.AWAITING_CUSTOMER, *UNFINISHED]).exists():
            return replace(said, claim=None)
    is_something_else = said.sure and said.intent in (Intent.HUMAN, Intent.POLICY_QUESTION)
    if said.intent == Intent.REFUND_REQUEST or is_something_else or Cue.WHERE_IS_MY_ORDER in said.cues:
        return said
    awaits_money = said.intent == Intent.REFUND_STATUS and refunds.exclude(confirmed_at=None).exists()
    if (names_the_goods or said.order_ids or state.expecting == "reason") and not awaits_money:
        return replace(said, intent=Intent.REFUND_REQUEST, sure=True, act=None)
    return said


def _named_orders(
    said: Reading, state: DialogueState, last: Refund | None, *, newest_first: list[str]
) -> tuple[str, ...]:
    if said.order_ids:
        return said.order_ids
    listed, position = state.listed_order_ids or newest_first[:ORDERS_LISTED], said.list_position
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


def _intent(said: Reading, state: DialogueState, last: Refund | None, named: tuple[str, ...]) -> Intent:
    """What a message that is no request in itself comes to, after what has been said."""
    if said.act == Act.YES:
        if state.expecting or state.offer in ("refund", "next_order", "new_amount"):
            return Intent.REFUND_REQUEST
        return Intent.HUMAN if state.offer == "person" else Intent.OTHER
    if Cue.ARE_YOU_A_BOT in said.cues or _is_none_of_those(said, state):
        return Intent.OTHER
    asks_where = Cue.WHERE_IS_MY_ORDER in said.cues and Cue.THE_MONEY not in said.cues and not said.act
    if asks_where and said.intent != Intent.HUMAN:
        return Intent.OTHER
    if len(named) > 1 and Cue.DONT in said.cues and not said.sure:  # "don't refund this, refund that"
        return Intent.REFUND_REQUEST
    if said.act is not None or (said.intent != Intent.OTHER and said.sure):
        return said.intent

    names_an_order = bool(named or said.unknown_order_id)
    if state.is_for_refund and (names_an_order or said.reason or said.names_amount or state.expecting):
        return Intent.REFUND_REQUEST
    if said.intent != Intent.OTHER or Cue.WHERE_IS_MY_ORDER in said.cues:
        return said.intent
    follows_on = said.names_amount or (names_an_order and said.cues & {Cue.LIKEWISE, Cue.INSTEAD})
    if last and (said.cues & {Cue.ANOTHER, Cue.THE_REST} or (follows_on and not said.sure)):
        return Intent.REFUND_REQUEST
    # A bare order number is answered with where that order stands, and the offer of a refund.
    return Intent.REFUND_STATUS if names_an_order or (last and Cue.HOW_LONG in said.cues) else Intent.OTHER


def _is_none_of_those(said: Reading, state: DialogueState) -> bool:
    return state.expecting == "order" and Cue.NONE_OF_THEM in said.cues and not said.order_ids


def _extend(state: DialogueState, text: str, said: Reading, named: tuple[str, ...]) -> DialogueState:
    if said.act == Act.YES and state.offer == "next_order" and state.queue:
        return state.turned_to(state.queue[0])
    if len(named) > 1 and (asks := _one_for_each(state, text, said, named)):
        return state.model_copy(update={"queue": asks}).turned_to(asks[0])

    order_id = named[0] if len(named) == 1 else None
    changes_order = (named or said.unknown_order_id or Cue.ANOTHER in said.cues) and order_id != state.order_id
    if queued := next((ask for ask in state.queue if ask.order_id == order_id), None):
        state = state.turned_to(queued)
    elif changes_order and state.order_id:  # any amount was meant for the other order
        is_a_new_request = said.intent == Intent.REFUND_REQUEST and said.sure and state.refund_id
        carries_over = not is_a_new_request or said.cues & {Cue.INSTEAD, Cue.DONT, Cue.LIKEWISE}
        ask = OrderRequest(reason=state.reason, claim=state.claim) if carries_over else OrderRequest()
        state = state.turned_to(ask.model_copy(update={"order_id": order_id}))
    else:
        state = state.model_copy(update={"is_for_refund": True, "order_id": order_id or state.order_id})

    # "2" is no answer to "why?", nor "12" to "how many of the three?", and neither is an amount.
    if not ((state.expecting == "reason" and len(text) == 1) or (state.expecting == "items" and text.isdigit())):
        state.take_amount(said)
    if (
        state.last_refund_id
        and Cue.LIKEWISE in said.cues
        and said.reason == "courtesy"
        and not (said.reason_is_sure or said.claim)
    ):
        return state  # "same as before" is no new reason
    state.take_reason(said)
    if state.expecting == "reason" and said.intent == Intent.REFUND_REQUEST and not (named or said.names_amount):
        state.reason = state.reason or Reason.COURTESY  # "just refund it": they need give no reason
    return state


def _one_for_each(state: DialogueState, text: str, said: Reading, named: tuple[str, ...]) -> list[OrderRequest]:
    """Each order gets what its own part of the message says. A reason that is given once is for all."""
    parts = reading.read_each(text, order_ids=named)
    asks = []
    for order_id in named:
        ask, part = OrderRequest(order_id=order_id, reason=state.reason, claim=state.claim), parts.get(order_id)
        if part is None:
            ask.amount_is_unclear = said.amount_paise is not None or said.amount_is_unclear
        elif Cue.DONT in part.cues:
            continue
        else:
            ask.take_amount(part)
        ask.take_reason(part if part and (part.reason or part.claim) else said)
        asks.append(ask)
    return asks


def _fill_in(state: DialogueState, said: Reading, last: Refund | None, *, only_order: str | None) -> None:
    """Supply what the customer has already told us, or what can only be one thing."""
    if state.order_id is None and not said.unknown_order_id and Cue.ANOTHER not in said.cues:
        argues = last and last.status == Status.DENIED and said.reason
        refers_back = (said.names_amount or said.cues & {Cue.IT, Cue.THE_REST} or argues) and state.expecting != "order"
        state.order_id = last.order.number if last and refers_back else only_order
    if state.reason is None and last and (state.order_id == last.order.number or Cue.LIKEWISE in said.cues):
        _carry_over(state, said, last)
    for queued in state.queue:
        if state.expecting == "reason" and not queued.claim and queued.reason in (None, state.reason):
            queued.reason, queued.claim = state.reason, state.claim


def _carry_over(state: DialogueState, said: Reading, last: Refund) -> None:
    """Where each claim has its own outcome, a new request may well be for another, so it takes a word to repeat one."""
    claim, claims_differ = Claim.of(last).name, questions.policy_if_claims_differ(last.order) is not None
    if not claims_differ or said.names_amount or said.cues & {Cue.LIKEWISE, Cue.IT, Cue.THE_REST}:
        state.reason = Reason(last.reason)
        state.claim = claim if claims_differ or claim != MEANT_BY[last.reason] else None


def _disputed_order(session: Session, said: Reading, last: Refund | None) -> str | None:
    """An appeal may come in a new conversation, days after the decision."""
    if said.act == Act.APPEAL:
        declined = session.customer.refunds.filter(status__in=[Status.DENIED, Status.REJECTED])
        last = declined.select_related("order").order_by("created_at").last() or last
    return last.order.number if last else None
