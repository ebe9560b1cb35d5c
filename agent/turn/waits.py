"""Messages that end a wait or begin one: an answer to a reviewer, "I have no photo", and a yes to cancelling."""

import re
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q

from agent.dialogue import phrases, quick_replies
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.replies import Reply
from agent.models import Message, Turn
from agent.reading import Remark, Topic
from agent.turn import bursts
from agent.turn.outcomes import Outcome, Replied
from approvals.waits import cancellations, customers
from refunds import notices
from refunds.models import Wait, WaitingFor
from tenants.jobs import leases

ANSWER_GOES_ON_FOR = timedelta(minutes=10)
# Read with a turn, as `has_waits`. Only a wait that began before its message can matter, and most customers have none.
EXIST = Exists(Wait._base_manager.filter(order__customer=OuterRef("session__customer")))

_PHOTO = r"photo|\bpics?\b|picture|image|camera|फोटो|फ़ोटो|तस्वीर|புகைப்பட|போட்டோ|படம்"
_NOT = r"\b(no|not|nahi?n?|illai?|without|unable)\b|n['’]t\b|\b(do|ca|did|could|have)nt\b|cannot|नहीं|இல்லை|முடியா"
_NO_PROBLEM = r"\b(no|not an?) (problem|worries|issue)s?\b|koi (baat|dikkat) nahi?n?|कोई (बात|दिक्कत) नहीं"
_LATER = r"\b(now|yet|later|tomorrow|will|abhi|baad|kal)\b|'ll\b|अभी|बाद|இப்போ|பிறகு|\?"
# The ledger's notice is the reply.
_DONE = Replied(Reply("", closes_request=True))


def handle_message(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    if interpretation.conversation.state.offer == "cancellation":
        return _cancel_unpaid(turn, interpretation) if _agrees_to_cancel(interpretation) else None
    if not vars(turn)["has_waits"]:
        return None
    in_this_chat = Q(refund__origin__session=turn.session) | Q(refund=None, conversation_id=turn.session_id)
    asked = Wait.objects.filter(
        in_this_chat, order__customer=turn.session.customer_id, started_at__lt=turn.message.created_at
    )
    if turn.attempts > 1 and asked.filter(ended_by=turn.session.customer_id, ended_at__gt=turn.message.created_at):
        return _DONE  # an earlier try got this far
    unanswered = Q(ending="") | Q(ending=Wait.Ending.MET, ended_at__gt=turn.message.created_at - ANSWER_GOES_ON_FOR)
    found = list(asked.filter(unanswered).order_by("-started_at"))
    for wait in found:
        if (
            wait.kind == WaitingFor.CANCELLATION
            and not wait.ending
            and (outcome := _about_cancelling(turn, interpretation, wait))
        ):
            return outcome
        if wait.kind == WaitingFor.CUSTOMER and _answers(turn, interpretation, wait):
            with leases.holding(Turn, turn.pk, turn.lease):
                customers.answer(wait.pk, interpretation.conversation.text)
            return Replied(Reply(phrases.say("answer_added"), closes_request=True)) if wait.ending else _DONE
        if wait.kind == WaitingFor.PHOTO and wait.refund and not wait.ending and _has_no_photo(turn, interpretation):
            with leases.holding(Turn, turn.pk, turn.lease):
                customers.has_no_photo(wait.refund)
            return _DONE
    return _remind(interpretation, next((wait for wait in found if not wait.ending), None))


def _about_cancelling(turn: Turn, interpretation: Interpretation, wait: Wait) -> Outcome | None:
    """With an order being cancelled, "cancel it" takes nothing back, and "don't cancel" is no new request."""
    said, before, number = interpretation.said, interpretation.conversation.state, wait.order.number
    says_yes = before.offer == "keeping" and before.order_id == number and said.remark == Remark.YES
    if says_yes and not bursts.may_answer_something_else(turn):
        with leases.holding(Turn, turn.pk, turn.lease):
            cancellations.call_off(wait.pk)
        return _DONE
    is_of_another = set(said.order_ids or filter(None, [before.order_id])) - {number}
    if not says_yes and (is_of_another or _is_mid_request(interpretation)):
        return None
    text = interpretation.conversation.text.lower()
    withdraws = "withdraw" in text or (said.topic == Topic.WITHDRAW and not said.says_only_cancel)
    if says_yes or said.remark == Remark.KEEP or said.wavers or withdraws:
        question = phrases.say("shall_i_keep", order=number)
        return Replied(Reply(question, offer="keeping", order_id=number, closes_request=True))
    may_be_another = said.topic == Topic.CANCEL and not said.order_ids and len(interpretation.conversation.orders) > 1
    if said.says_only_cancel or (("cancel" in text or said.topic == Topic.CANCEL) and not may_be_another):
        return Replied(Reply(_status(wait), closes_request=True))
    return None


def _remind(interpretation: Interpretation, wait: Wait | None) -> Outcome | None:
    """What is not understood while something is awaited is most likely about that. It is said again once."""
    said = interpretation.said
    is_unread = (
        said.topic == Topic.OTHER
        and said.remark in (None, Remark.STALL)
        and not (said.wants_refund or interpretation.awaits_person)
    )
    if wait is None or not is_unread or interpretation.conversation.state.misses or _is_mid_request(interpretation):
        return None
    return Replied(Reply(_status(wait), buttons=("ask_person",), is_a_miss=True))


def _status(wait: Wait) -> str:
    return (
        notices.status_text(wait.refund) if wait.refund else phrases.say("already_cancelling", order=wait.order.number)
    )


def _is_mid_request(interpretation: Interpretation) -> bool:
    conversation = interpretation.conversation
    return bool(conversation.state.expecting or conversation.state.offer or conversation.card)


def _answers(turn: Turn, interpretation: Interpretation, wait: Wait) -> bool:
    """Anything does, unless it is plainly about something else. A second message must add something, too."""
    said, last = interpretation.said, bursts.last_seen(turn)
    is_elsewhere = any(
        number in interpretation.conversation.text for number in set(said.order_ids) - {wait.order.number}
    )
    if is_elsewhere or _button(interpretation) not in ("", "yes", "no"):
        return False
    if said.is_sure and (said.topic in (Topic.WITHDRAW, Topic.HUMAN) or said.remark in (Remark.GREETING, Remark.STALL)):
        return False
    if last and last.notice and last.notice.template == "needs_customer":
        return True
    is_a_request = said.is_sure and said.topic in (Topic.REFUND_STATUS, Topic.POLICY_QUESTION)
    adds_nothing = wait.ending and said.remark in (Remark.YES, Remark.NO, Remark.THANKS, Remark.AGREE)
    return not (_is_mid_request(interpretation) or is_a_request or adds_nothing)


def _has_no_photo(turn: Turn, interpretation: Interpretation) -> bool:
    text, last = interpretation.conversation.text.lower(), bursts.last_seen(turn)
    says_so = re.search(_PHOTO, text) and re.search(_NOT, re.sub(_NO_PROBLEM, "", text)) and not re.search(_LATER, text)
    was_just_asked = last is not None and last.asks_for == Message.AsksFor.PHOTO
    is_a_bare_no = was_just_asked and _button(interpretation) == "no"
    return bool(says_so) or is_a_bare_no or _button(interpretation) == "no_photo"


def _agrees_to_cancel(interpretation: Interpretation) -> bool:
    """Here "cancel it" is a yes, though to a refund's card it is a no."""
    said, conversation = interpretation.said, interpretation.conversation
    is_of_this_order = set(said.order_ids) <= {conversation.state.order_id} and not interpretation.changes_the_request
    says_cancel = said.says_only_cancel or (
        is_of_this_order and (said.topic == Topic.CANCEL or said.remark == Remark.AGREE)
    )
    is_hedged = re.search(rf"{_NOT}|\bmat\b|मत|வேண்டாம்|\?", conversation.text.lower())
    return said.remark == Remark.YES or (says_cancel and not (is_hedged or said.is_a_models))


def _cancel_unpaid(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    state = interpretation.conversation.state
    if (order := turn.session.customer.orders.filter(number=state.order_id).first()) is None:
        return None
    with leases.holding(Turn, turn.pk, turn.lease):
        if cancellations.request_for_unpaid(order, state.as_claim(), conversation_id=turn.session_id):
            return _DONE
    return Replied(Reply(phrases.say("already_cancelling", order=order.number), closes_request=True))


def _button(interpretation: Interpretation) -> str:
    return quick_replies.by_spelling().get(quick_replies.spelling(interpretation.conversation.text), ("", ""))[0]
