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
from refunds.models import Wait, WaitingFor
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
    asked = Wait.objects.filter(refund__origin__session=turn.session, started_at__lt=turn.message.created_at)
    if turn.attempts > 1 and asked.filter(ended_by=turn.session.customer_id, ended_at__gt=turn.message.created_at):
        return _DONE  # an earlier try got this far
    unanswered = Q(ending="") | Q(ending=Wait.Ending.MET, ended_at__gt=turn.message.created_at - ANSWER_GOES_ON_FOR)
    for wait in asked.filter(unanswered, kind__in=[WaitingFor.PHOTO, WaitingFor.CUSTOMER]).order_by("-started_at"):
        assert wait.refund
        if wait.kind == WaitingFor.CUSTOMER and _answers(turn, interpretation, wait):
            with leases.holding(Turn, turn.pk, turn.lease):
                customers.answer(wait.pk, interpretation.text)
            return Replied(TemplateReply(phrases.say("answer_added"), closes_request=True)) if wait.ending else _DONE
        if wait.kind == WaitingFor.PHOTO and not wait.ending and _has_no_photo(turn, interpretation):
            with leases.holding(Turn, turn.pk, turn.lease):
                customers.has_no_photo(wait.refund)
            return _DONE
    return None


def _answers(turn: Turn, interpretation: Interpretation, wait: Wait) -> bool:
    """Anything does, unless it is plainly about something else. A second message must add something, too."""
    said, before, last = interpretation.reading, interpretation.before, _last_seen(turn)
    if set(interpretation.named_order_ids) - {wait.order.number} or _button(interpretation) not in ("", "yes", "no"):
        return False
    if said.sure and (said.act in (Act.WITHDRAW, Act.GREETING) or said.intent == Intent.HUMAN):
        return False
    if last and last.notice and last.notice.template == "needs_customer":
        return True
    is_mid_request = before.expecting or before.offer or (last and last.proposal_id)
    is_a_request = said.sure and said.intent in (Intent.REFUND_STATUS, Intent.POLICY_QUESTION)
    return not (is_mid_request or is_a_request or (wait.ending and said.act))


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
