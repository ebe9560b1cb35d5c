"""Messages that end a wait or begin one: an answer to a reviewer, "I have no photo", and a yes to cancelling."""

import re
from datetime import timedelta

from django.db.models import Q

from agent.dialogue import phrases, quick_replies
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.replies import TemplateReply
from agent.models import Message, Turn
from agent.reading import Act, Cue, Intent
from agent.turn.outcomes import Outcome, Replied
from approvals.waits import cancellations, customers
from refunds import notices
from refunds.models import Status, Wait, WaitingFor
from tenants.jobs import leases

ANSWER_GOES_ON_FOR = timedelta(minutes=10)

_PHOTO = r"photo|\bpics?\b|picture|image|camera|फोटो|फ़ोटो|तस्वीर|புகைப்பட|போட்டோ|படம்"
_NOT = r"\b(no|not|nahi?n?|illai?|without|unable)\b|n['’]t\b|\b(do|ca|did|could|have)nt\b|cannot|नहीं|இல்லை|முடியா"
_LATER = r"\b(now|yet|later|tomorrow|will|abhi|baad|kal)\b|'ll\b|अभी|बाद|இப்போ|பிறகு|\?"
# The ledger's notice is the reply.
_DONE = Replied(TemplateReply("", closes_request=True))


def handle_message(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    if interpretation.before.offer == "cancellation":
        return _cancel_unpaid(turn, interpretation) if _agrees_to_cancel(interpretation) else None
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
                customers.answer(wait.pk, interpretation.text)
            return Replied(TemplateReply(phrases.say("answer_added"), closes_request=True)) if wait.ending else _DONE
        if wait.kind == WaitingFor.PHOTO and wait.refund and not wait.ending and _has_no_photo(turn, interpretation):
            with leases.holding(Turn, turn.pk, turn.lease):
                customers.has_no_photo(wait.refund)
            return _DONE
    return _remind(turn, interpretation, next((wait for wait in found if not wait.ending), None))


def _about_cancelling(turn: Turn, interpretation: Interpretation, wait: Wait) -> Outcome | None:
    """With an order being cancelled, "cancel it" takes nothing back, and "don't cancel" is no new request."""
    said, number = interpretation.reading, wait.order.number
    if interpretation.before.offer == "keeping" and interpretation.before.order_id == number and said.act == Act.YES:
        with leases.holding(Turn, turn.pk, turn.lease):
            cancellations.call_off(wait.pk)
        return _DONE
    if set(interpretation.named_order_ids) - {number} or _is_mid_request(turn, interpretation):
        return None
    text = interpretation.text.lower()
    takes_it_back = re.search(_NOT, text) or "withdraw" in text or Cue.THE_MONEY in said.cues
    if Cue.SECOND_THOUGHTS in said.cues or (Cue.CANCEL in said.cues and takes_it_back and "?" not in text):
        question = phrases.say("shall_i_keep", order=number)
        return Replied(TemplateReply(question, offer="keeping", order_id=number))
    return (
        Replied(TemplateReply(_status(wait), closes_request=True))
        if "cancel" in text or Cue.CANCEL in said.cues
        else None
    )


def _remind(turn: Turn, interpretation: Interpretation, wait: Wait | None) -> Outcome | None:
    """What is not understood while something is awaited is most likely about that. It is said again once."""
    is_unread = interpretation.intent == Intent.OTHER and not (
        interpretation.reading.act or interpretation.reading.cues
    )
    if wait is None or not is_unread or interpretation.before.misses or _is_mid_request(turn, interpretation):
        return None
    return Replied(TemplateReply(_status(wait), buttons=("ask_person",), is_a_miss=True))


def _status(wait: Wait) -> str:
    return (
        notices.status_text(wait.refund) if wait.refund else phrases.say("already_cancelling", order=wait.order.number)
    )


def _is_mid_request(turn: Turn, interpretation: Interpretation) -> bool:
    last, before = _last_seen(turn), interpretation.before
    has_a_card = last and last.proposal and last.proposal.status == Status.AWAITING_CUSTOMER
    return bool(before.expecting or before.offer or has_a_card)


def _answers(turn: Turn, interpretation: Interpretation, wait: Wait) -> bool:
    """Anything does, unless it is plainly about something else. A second message must add something, too."""
    said, last = interpretation.reading, _last_seen(turn)
    if set(interpretation.named_order_ids) - {wait.order.number} or _button(interpretation) not in ("", "yes", "no"):
        return False
    if said.sure and (said.act in (Act.WITHDRAW, Act.GREETING) or said.intent == Intent.HUMAN):
        return False
    if last and last.notice and last.notice.template == "needs_customer":
        return True
    is_a_request = said.sure and said.intent in (Intent.REFUND_STATUS, Intent.POLICY_QUESTION)
    return not (_is_mid_request(turn, interpretation) or is_a_request or (wait.ending and said.act))


def _has_no_photo(turn: Turn, interpretation: Interpretation) -> bool:
    text, last = interpretation.text.lower(), _last_seen(turn)
    says_so = re.search(_PHOTO, text) and re.search(_NOT, text) and not re.search(_LATER, text)
    was_just_asked = last is not None and last.asks_for == Message.AsksFor.PHOTO
    is_a_bare_no = was_just_asked and _button(interpretation) == "no"
    return bool(says_so) or is_a_bare_no or _button(interpretation) == "no_photo"


def _agrees_to_cancel(interpretation: Interpretation) -> bool:
    """Here "cancel it" is a yes, though to a refund's card it is a no."""
    said, text = interpretation.reading, interpretation.text.lower()
    is_of_this_order = set(interpretation.named_order_ids) <= {interpretation.before.order_id}
    says_cancel = Cue.CANCEL in said.cues and not re.search(rf"{_NOT}|\bmat\b|मत|வேண்டாம்|\?", text)
    return said.act == Act.YES or (says_cancel and is_of_this_order)


def _cancel_unpaid(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    state = interpretation.before
    if (order := turn.session.customer.orders.filter(number=state.order_id).first()) is None:
        return None
    with leases.holding(Turn, turn.pk, turn.lease):
        if cancellations.request_for_unpaid(order, state.as_claim(), conversation_id=turn.session_id):
            return _DONE
    return Replied(TemplateReply(phrases.say("already_cancelling", order=order.number), closes_request=True))


def _button(interpretation: Interpretation) -> str:
    return quick_replies.by_spelling().get(quick_replies.spelling(interpretation.text), ("", ""))[0]


def _last_seen(turn: Turn) -> Message | None:
    return turn.session.messages.filter(pk__lt=turn.message_id).exclude(role=Message.Role.CUSTOMER).last()
