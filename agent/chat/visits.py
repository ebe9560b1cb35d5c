"""The widget resumes one chat for ever, so a chat is judged, and rated, by its latest visit."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import takewhile

from django.db.models import Q

from agent.models import Message, Turn

ENDS_AFTER = timedelta(minutes=30)
IS_MORE_THAN_SMALL_TALK = ~Q(topic="") | Q(
    outcome__in=[Turn.Outcome.REFUND, Turn.Outcome.HANDED_OFF, Turn.Outcome.STOPPED]
)

# A photo and payout details are left out: whether they are still wanted is for their refund to say.
_NOT_QUESTIONS = ("", Message.AsksFor.PHOTO, Message.AsksFor.PAYOUT_DETAILS)


def latest_opening(messages: Sequence[Message]) -> Message | None:
    """A customer's message after a silence. The agent's own do not break one, since the ledger writes unasked."""
    opening, last_at = None, None
    for message in (each for each in messages if each.role != Message.Role.AGENT):
        if message.role == Message.Role.CUSTOMER and (last_at is None or message.created_at - last_at >= ENDS_AFTER):
            opening = message
        last_at = message.created_at
    return opening


def last_replies(messages: Sequence[Message]) -> list[Message]:
    """All that the agent has said since anyone else wrote, because a notice of payment may follow a question."""
    return list(takewhile(lambda message: message.role == Message.Role.AGENT, reversed(messages)))


def ends_open(messages: Sequence[Message]) -> bool:
    """With a miss or a question. A lone button, such as the one to appeal, needs no answer."""
    replies = last_replies(messages)
    return any(each.is_a_miss or each.asks_for not in _NOT_QUESTIONS or len(each.choices) > 1 for each in replies)
