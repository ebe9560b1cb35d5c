"""The widget resumes one chat for ever, so a chat is judged, and rated, by its latest visit."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import takewhile

from django.db.models import Exists, OuterRef, Q, QuerySet

from agent.models import Message

ENDS_AFTER = timedelta(minutes=30)

# A photo and payout details are left out: whether they are still wanted is for their refund to say.
_NOT_QUESTIONS = ("", Message.AsksFor.PHOTO, Message.AsksFor.PAYOUT_DETAILS)
_ASKS = ~Q(asks_for__in=_NOT_QUESTIONS)
_GIVES_A_CHOICE = Q(choices__1__isnull=False)  # a lone button, such as the one to appeal, needs no answer
MISS_OR_QUESTION = Q(is_a_miss=True) | _ASKS | _GIVES_A_CHOICE


def openings() -> QuerySet[Message]:
    """Customers' messages that follow a silence. The agent's own do not break one, since the ledger writes unasked."""
    just_before = _by_people().filter(pk__lt=OuterRef("pk"), created_at__gt=OuterRef("created_at") - ENDS_AFTER)
    return Message.objects.filter(~Exists(just_before), role=Message.Role.CUSTOMER)


def last_replies() -> QuerySet[Message]:
    """All that the agent has said since anyone else wrote, because a notice of payment may follow a question."""
    return Message.objects.filter(~Exists(_by_people().filter(pk__gt=OuterRef("pk"))), role=Message.Role.AGENT)


# The same two rules, for one chat whose messages are in hand.


def latest_opening(messages: Sequence[Message]) -> Message | None:
    opening, last_at = None, None
    for message in (each for each in messages if each.role != Message.Role.AGENT):
        if message.role == Message.Role.CUSTOMER and (last_at is None or message.created_at - last_at >= ENDS_AFTER):
            opening = message
        last_at = message.created_at
    return opening


def ends_open(messages: Sequence[Message]) -> bool:
    """With a miss or a question."""
    replies = takewhile(lambda message: message.role == Message.Role.AGENT, reversed(messages))
    return any(each.is_a_miss or each.asks_for not in _NOT_QUESTIONS or len(each.choices) > 1 for each in replies)


def _by_people() -> QuerySet[Message]:
    return Message.objects.exclude(role=Message.Role.AGENT).filter(session=OuterRef("session"))
