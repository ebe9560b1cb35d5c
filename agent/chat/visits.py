"""The widget resumes one chat for ever, so a chat is judged, and rated, by its latest visit."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from agent.models import Message

ENDS_AFTER = timedelta(minutes=30)

# A photo and payout details are left out: whether they are still wanted is for their refund to say.
_ASKS = ~Q(asks_for__in=["", Message.AsksFor.PHOTO, Message.AsksFor.PAYOUT_DETAILS])
_GIVES_A_CHOICE = Q(choices__1__isnull=False)  # a lone button, such as the one to appeal, needs no answer
MISS_OR_QUESTION = Q(is_a_miss=True) | _ASKS | _GIVES_A_CHOICE


def openings() -> QuerySet[Message]:
    """Customers' messages that follow a silence. The agent's own do not break one, since the ledger writes unasked."""
    just_before = _by_people().filter(pk__lt=OuterRef("pk"), created_at__gt=OuterRef("created_at") - ENDS_AFTER)
    return Message.objects.filter(~Exists(just_before), role=Message.Role.CUSTOMER)


def last_replies() -> QuerySet[Message]:
    """All that the agent has said since anyone else wrote, because a notice of payment may follow a question."""
    return Message.objects.filter(~Exists(_by_people().filter(pk__gt=OuterRef("pk"))), role=Message.Role.AGENT)


def _by_people() -> QuerySet[Message]:
    return Message.objects.exclude(role=Message.Role.AGENT).filter(session=OuterRef("session"))
