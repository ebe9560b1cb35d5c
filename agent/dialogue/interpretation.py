"""What a message comes to after all that has been said, and the state that follows. Both readers end here."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.functional import cached_property

from agent.dialogue import questions
from agent.dialogue.answers import tracking
from agent.dialogue.conversation import Conversation, request_behind
from agent.dialogue.items import Picks
from agent.dialogue.replies import Reply
from agent.dialogue.state import DialogueState
from agent.dialogue.understanding import OrderRequest, Understanding
from agent.reading import Cue, Remark, Topic
from refunds.claims.goods import Progress
from refunds.models import ACCEPTED, Order, Status

FOR_A_PERSON = (Topic.EXCHANGE, Topic.CHANGE_ORDER, Topic.PAID_NO_ORDER, Topic.HUMAN)
_YES = (Remark.YES, Remark.AGREE)
_NO = (Remark.NO, Remark.OBJECT, Remark.CANCEL_IT)
_FORGOTTEN: dict[str, dict[str, Any]] = {
    "order": {"order_id": None, "picks": Picks(), "amount_paise": None, "wants_everything": False},
    "reason": {"claim": None, "rivals": ()},
    "items": {"picks": Picks()},
    "amount": {"amount_paise": None, "wants_everything": False, "amount_is_unclear": True},
}


@dataclass(frozen=True)
class Interpretation:
    conversation: Conversation
    said: Understanding  # with a yes turned into what was offered
    state: DialogueState

    @property
    def order(self) -> Order | None:
        return self.conversation.orders.get(self.state.order_id or "")

    @property
    def changes_the_request(self) -> bool:
        now, before = (
            state.request.model_dump(exclude={"claim_as_read"}) for state in (self.state, self.conversation.state)
        )
        return now != before

    @property
    def takes_the_card_down(self) -> bool:
        card = self.conversation.card
        is_amended = self.said.wants_refund and self.changes_the_request
        return bool(card and (self.said.opposes or is_amended or card.status != Status.AWAITING_CUSTOMER))

    @property
    def state_to_keep(self) -> DialogueState:
        """A request outlives its card only if it is being corrected."""
        if not (self.takes_the_card_down and self.state.refund_id):
            return self.state
        return self.state.turned_to(self.state.request) if self.said.wants_refund else self.state.closed()

    @property
    def awaits_person(self) -> bool:
        return self.state.awaits_person and self.conversation.open_case_id is not None

    @cached_property
    def question(self) -> Reply | None:
        """What must be asked before the claim can be judged."""
        return questions.next_for(self.conversation, self.said, self.state) if self.said.wants_refund else None


def interpret(conversation: Conversation, said: Understanding) -> Interpretation:
    before = conversation.state
    if (said.is_a_tap and said.topic != Topic.HUMAN) or (before.offer and said.remark in _YES):
        before = before.but(awaits_person=False)
    if before.awaits_person and conversation.open_case_id and said.topic != Topic.WITHDRAW:
        return Interpretation(conversation, replace(said, wants_refund=False), before)
    said = _in_context(said, conversation)
    state = _next_state(before.but(awaits_person=False), said, conversation)
    as_read = state.claims_as_read | {
        each.order_id: each.claim_as_read for each in (*state.queue, state) if each.claim_as_read or each.rivals
    }
    return Interpretation(
        conversation, said, state.but(claims_as_read={id: claim for id, claim in as_read.items() if id and claim})
    )


def _in_context(said: Understanding, conversation: Conversation) -> Understanding:
    """A remark, a bare order and a bare amount each take their meaning from what came before."""
    state = conversation.state
    if said.remark in _YES and not said.requests:
        return _accepted(said, state)
    if said.topic == Topic.CANCEL or (said.remark == Remark.CANCEL_IT and not said.requests):
        return _cancel_or_withdraw(said, conversation)
    if first := next((request for request in _in_turn(said.requests) if request.topic or request.claim), None):
        is_one_of_several = len(said.requests) > 1
        return (
            replace(said, topic=first.topic or Topic(first.claim or ""), wants_refund=not first.topic)
            if is_one_of_several
            else said
        )
    gives_details = bool(said.requests or said.wrong or said.fitting_order_ids or said.names_an_unknown_order)
    is_an_answer = gives_details and state.expecting and not said.is_sure
    if (said.topic != Topic.OTHER and not is_an_answer) or said.wants_refund:
        return said
    if state.is_for_refund and (gives_details or (state.expecting == "order" and Cue.NONE_OF_THEM in said.cues)):
        return replace(said, topic=Topic.OTHER, wants_refund=True)
    if said.remark not in (None, Remark.HELP) or state.offer == "withdrawal":
        return said
    follows_on = said.cues & {Cue.ANOTHER, Cue.THE_REST} or (gives_details and said.cues & {Cue.LIKEWISE, Cue.INSTEAD})
    if gives_details and state.topic:  # another order, to the same question
        return replace(said, topic=state.topic)
    if conversation.last_refund and (follows_on or any(request.names_amount for request in said.requests)):
        return replace(said, wants_refund=True)
    if said.order_ids and (said.remark == Remark.HELP or (said.requests[0].picks != Picks() and not said.is_sure)):
        return replace(said, wants_refund=True)
    is_a_bare_order = (said.order_ids or said.names_an_unknown_order) and len(conversation.text.split()) < 5
    return replace(said, topic=Topic.REFUND_STATUS) if is_a_bare_order else said


def _accepted(said: Understanding, state: DialogueState) -> Understanding:
    if state.offer == "next_order" and state.queue:
        request = state.queue[0]
        topic = request.topic or Topic(request.claim or Topic.OTHER)
        return replace(said, topic=topic, wants_refund=not request.topic, requests=(request,))
    if state.offer == "person":
        return replace(said, topic=Topic.HUMAN)
    return replace(said, wants_refund=bool(state.expecting or state.offer in ("refund", "new_amount")))


def _cancel_or_withdraw(said: Understanding, conversation: Conversation) -> Understanding:
    """What is left as the remark “cancel it” is in doubt, and is asked about."""
    state, last = conversation.state, conversation.last_refund
    cancels = replace(said, topic=Topic.CANCEL, wants_refund=True, remark=None)
    is_lost = conversation.order and tracking.never_arrives(conversation.order)
    it = OrderRequest(
        claim=Topic.NOT_RECEIVED if is_lost else Topic.CANCEL,
        picks=Picks(is_done=bool(state.order_id) and state.picks == Picks()),
    )
    cancels = cancels if said.requests else replace(cancels, requests=(it,))
    in_doubt = replace(said, topic=Topic.OTHER, wants_refund=False, remark=Remark.CANCEL_IT, requests=())
    number = next(iter(said.order_ids), None) or state.order_id or (last and last.order.number)
    order, is_bare = conversation.orders.get(number or ""), said.remark == Remark.CANCEL_IT
    can_be_stopped = order is not None and Progress.UNDISPATCHED in tracking.progress_of(order)
    if card := conversation.card:
        is_another = number != card.order.number or (card.claim == Topic.CANCEL and said.requests) or said.is_a_tap
        return cancels if is_another or (can_be_stopped and not is_bare) else replace(in_doubt, remark=Remark.OBJECT)
    if (
        is_bare
        and state.expecting
        and not (state.claim == Topic.CANCEL or (state.expecting == "reason" and can_be_stopped))
    ):
        return replace(in_doubt, remark=Remark.OBJECT)
    is_unnamed = not (said.order_ids or state.order_id)
    at_stake = [each for each in conversation.unfinished if each.order.number == number or (is_bare and not number)]
    if said.is_a_tap or state.expecting or (is_unnamed and not is_bare):
        return cancels
    if at_stake and not can_be_stopped and number and is_bare:
        return replace(in_doubt, topic=Topic.WITHDRAW, remark=None, requests=(OrderRequest(order_id=number),))
    if at_stake and not (said.order_ids and can_be_stopped):
        return replace(in_doubt, requests=(OrderRequest(order_id=number),))
    if is_bare and is_unnamed and last:
        return (
            replace(in_doubt, topic=Topic.WITHDRAW, remark=None)
            if last.status in ACCEPTED
            else replace(in_doubt, remark=Remark.OBJECT)
        )
    return cancels


def _next_state(state: DialogueState, said: Understanding, conversation: Conversation) -> DialogueState:
    first, *rest = _in_turn(said.requests) or [OrderRequest()]
    if said.wants_refund:
        state = _with_request(state, first, said, conversation)
        shared = state.model_dump(include={"claim", "rivals", "claim_as_read"})
        if conversation.card and Cue.LIKEWISE not in said.cues:  # a new request has a claim of its own
            shared = {}
        queue = [each if each.claim or each.topic else each.model_copy(update=shared) for each in (*state.queue, *rest)]
        return state.but(queue=queue)
    if said.remark in _NO and (state.offer or state.expecting):
        return state.closed().but(queue=[])
    if said.topic == Topic.OTHER or (state.is_for_refund and said.topic not in FOR_A_PERSON):
        return state.but(order_id=first.order_id) if first.order_id and not state.is_for_refund else state
    about = OrderRequest(order_id=first.order_id or state.order_id, picks=first.picks)
    about.topic = said.topic if said.topic in (Topic.WHERE_IS_ORDER, Topic.REFUND_STATUS) else None
    queue = [
        each for each in (*state.queue, *rest) if (each != first and each.topic not in (None, said.topic)) or each.claim
    ]
    return state.turned_to(about, is_for_refund=False).but(queue=queue)


def _with_request(
    state: DialogueState, request: OrderRequest, said: Understanding, conversation: Conversation
) -> DialogueState:
    """A correction changes only what it names."""
    if request in state.queue:
        return state.turned_to(request)
    is_elsewhere = request.order_id not in (None, state.order_id)
    if conversation.card and not said.opposes and not said.is_a_tap:
        is_another_claim = request.claim not in (None, state.claim) and Cue.LIKEWISE in said.cues
        if is_another_claim or (is_elsewhere and (request.claim or said.asks_for_money or Cue.LIKEWISE in said.cues)):
            return state.but(
                queue=[*state.queue, request.model_copy(update={"order_id": request.order_id or state.order_id})]
            )
    is_unknown = (
        said.names_an_unknown_order
        or said.fitting_order_ids
        or (Cue.ANOTHER in said.cues and not said.requests and not said.wrong)
    )
    if state.order_id and (is_elsewhere or is_unknown):
        is_whole = state.claim == Topic.CANCEL and state.picks == Picks(is_done=True)
        state = state.but(**_FORGOTTEN["order"]).but(picks=Picks(is_done=is_whole))
    if said.wrong:
        state = state.but(**_FORGOTTEN[said.wrong])
    named = request.model_dump(include={"order_id"}, exclude_none=True)
    if request.claim:
        named |= {"claim": request.claim, "rivals": request.rivals}
    if request.picks != Picks():
        is_a_correction = bool(
            conversation.card and conversation.card.order.number == state.order_id and said.is_a_models
        )
        named["picks"] = (
            request.picks.model_copy(update={"rules_out_the_rest": True}) if is_a_correction else request.picks
        )
    if request.names_amount:
        named |= request.model_dump(include={"amount_paise", "amount_is_unclear", "wants_everything"})
    if request.claim and not said.is_a_models:
        named["claim_as_read"] = request.claim_as_read
    state = state.but(**named, is_for_refund=True, topic=None)
    if said.wrong == "items" and (order := conversation.orders.get(state.order_id or "")) and not order.items:
        state = state.but(**_FORGOTTEN["amount"])  # some of an order that lists none can only be a sum
    return state if is_unknown or said.wrong else _filled_in(state, said, conversation)


def _filled_in(state: DialogueState, said: Understanding, conversation: Conversation) -> DialogueState:
    """Supply what the customer has already told us, or what can only be one thing."""
    last = conversation.last_refund
    refers_back = state.names_amount or said.cues & {Cue.IT, Cue.THE_REST} or said.remark in _YES
    if last and not state.order_id and conversation.state.expecting != "order":
        argues = last.status == Status.DENIED and state.claim
        state = state.but(order_id=last.order.number) if refers_back or argues else state
    if not state.order_id and len(conversation.orders) == 1:
        state = state.but(order_id=next(iter(conversation.orders)))
    if not last or state.claim or not (state.order_id == last.order.number or Cue.LIKEWISE in said.cues):
        return state
    # Where each claim has its own outcome, a new request may well be for another, so it takes a word to repeat one.
    if (
        refers_back
        or Cue.LIKEWISE in said.cues
        or not questions.policy_if_claims_differ(last.order, conversation.policy)
    ):
        earlier = request_behind(last)
        is_revived = state.order_id == earlier.order_id and last.status == Status.WITHDRAWN and state.picks == Picks()
        return state.but(claim=earlier.claim, picks=earlier.picks if is_revived else state.picks)
    return state


def _in_turn(requests: tuple[OrderRequest, ...]) -> list[OrderRequest]:
    """What needs a person comes last, since from then on we only listen."""
    return sorted(requests, key=lambda request: request.topic in FOR_A_PERSON)
