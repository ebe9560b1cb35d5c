"""What a model's reading of a message can't undo. The local reader's stays beside it, where no model can write."""

from dataclasses import replace
from typing import TypeVar

from agent.dialogue.interpretation import Interpretation, interpret
from agent.dialogue.state import DialogueState
from agent.dialogue.understanding import OrderRequest, Understanding
from agent.models import Turn
from agent.planners import builtin
from agent.reading import Remark, Topic
from agent.tools import Binding
from refunds.models import WaitingFor

Request = TypeVar("Request", bound=OrderRequest)


def binding(turn: Turn, local: Interpretation) -> Binding:
    state, check = local.state, builtin.eligibility_check(local)
    return Binding(
        tenant_id=turn.tenant_id,
        customer_id=turn.session.customer_id,
        session_id=turn.session_id,
        attempt_id=f"turn{turn.pk}",
        turn_id=turn.pk,
        lease=turn.lease,
        claim_as_read=state.claim_as_read,
        claims_as_read=state.claims_as_read,
        asked=dict(check.args)
        if check and local.said.asks_for_money and _owes_nothing_to_a_model(turn, local)
        else None,
        asked_amount_paise=state.amount_paise,
        asked_everything=state.wants_everything,
    )


def _owes_nothing_to_a_model(turn: Turn, local: Interpretation) -> bool:
    """The state carries an earlier turn's order, claim and amount forward, and a model may have supplied them."""
    afresh = replace(local.conversation, state=DialogueState(), card=None, last_refund=None)
    before = local.conversation.state
    if (
        not (before.is_for_refund or before.queue)
        and interpret(afresh, local.said).state.request == local.state.request
    ):
        return True
    return not turn.session.turns.exclude(planner__in=("", builtin.BuiltIn.name)).exists()


def leaves_only_reading(local: Interpretation) -> bool:
    """With a card open, or a person or an answer awaited, a tool call could step around the dialogue's rules."""
    conversation = local.conversation
    is_awaited = any(refund.waiting_for == WaitingFor.CUSTOMER for refund in conversation.unfinished)
    return bool(conversation.card or local.awaits_person or is_awaited)


def read_by_a_model(said: Understanding, *, local: Interpretation) -> Interpretation:
    theirs = interpret(local.conversation, _within_bounds(said, local=local))
    if _revives_the_card(theirs, local=local):
        return interpret(local.conversation, Understanding(remark=Remark.OBJECT, opposes=True, language=said.language))
    return _keeping_the_local_claim(theirs, local=local)


def _within_bounds(said: Understanding, *, local: Interpretation) -> Understanding:
    """Any sign of no still counts, and a withdrawal on the model's word alone is asked about first."""
    if _chooses_a_withdrawal(said, local=local):
        said = replace(said, topic=Topic.WITHDRAW, wants_refund=False)
    if said.topic != Topic.WITHDRAW:  # among other errands, a yes to "that one next?" would carry it out
        told = {"topic": Topic.REFUND_STATUS}
        requests = (each.model_copy(update=told) if each.topic == Topic.WITHDRAW else each for each in said.requests)
        said = replace(said, requests=tuple(requests))
    return replace(
        said,
        opposes=said.opposes or local.said.opposes,
        is_sure=not _withdraws(said) or _withdraws_the_same(said, local=local),
        cues=local.said.cues,
        subject=local.said.subject if local.said.topic == Topic.POLICY_QUESTION else said.subject,
        language=said.language or local.said.language,
        is_a_models=True,
    )


def _withdraws(said: Understanding) -> bool:
    return said.topic == Topic.WITHDRAW or said.remark == Remark.CANCEL_IT


def _withdraws_the_same(said: Understanding, *, local: Interpretation) -> bool:
    if not (local.said.is_sure and local.said.topic == Topic.WITHDRAW) or local.said.names_an_unknown_order:
        return False
    return said.order_ids == local.said.order_ids or (
        not local.said.order_ids and not local.conversation.unfinished[1:]
    )


def _chooses_a_withdrawal(said: Understanding, *, local: Interpretation) -> bool:
    """After "Which shall I withdraw?" a bare order is the answer, so the local reader must find it too."""
    before = local.conversation.state
    if before.offer != "withdrawal" or said.topic != Topic.OTHER or said.remark:
        return False
    is_agreed = (local.said.topic, local.said.remark, local.said.order_ids) == (Topic.OTHER, None, said.order_ids)
    return not is_agreed and any(number in before.listed_order_ids for number in said.order_ids)


def _revives_the_card(theirs: Interpretation, *, local: Interpretation) -> bool:
    """A bare "cancel" corrects nothing, whatever a model reads into it."""
    is_bare = local.conversation.card and local.said.says_only_cancel and not local.said.requests
    return bool(is_bare and theirs.said.wants_refund and theirs.state.claim != Topic.CANCEL)


def _keeping_the_local_claim(theirs: Interpretation, *, local: Interpretation) -> Interpretation:
    """It is kept with the request, since the card may come several questions later."""
    as_read = {each.order_id: each.claim_as_read for each in (*local.state.queue, local.state) if each.claim_as_read}

    def marked(request: Request) -> Request:
        claim = as_read.get(request.order_id) or local.state.claim_as_read or request.claim_as_read
        return request.model_copy(update={"claim_as_read": claim})

    state = marked(theirs.state).but(queue=list(map(marked, theirs.state.queue)))
    state = state if theirs.state.is_for_refund else theirs.state
    return replace(theirs, state=state.but(claims_as_read=local.state.claims_as_read))
