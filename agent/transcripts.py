"""A conversation's messages, in the order in which the customer saw them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation

from agent.models import Message, Session, Turn
from refunds import wording
from refunds.models import Notice
from tenants import cache

RECENT_MESSAGES = 10
LONGEST_RECALLED = 400


@contextmanager
def writing_to(session: Session) -> Iterator[None]:
    """A transaction in which to add messages, after any notices that came before them."""
    with transaction.atomic():
        Session.objects.select_for_update(no_key=True).filter(pk=session.pk).values_list("pk").get()
        with translation.override(session.customer.language):
            for notice in _unshown(session):
                Message.objects.create(
                    session=session,
                    role=Message.Role.AGENT,
                    author="ledger",
                    text=wording.render(notice.template, notice.values),
                    notice=notice,
                    proposal_id=notice.refund_id if notice.template.startswith("proposed") else None,
                    created_at=notice.created_at,
                )
        yield


def messages(session: Session) -> QuerySet[Message]:
    """The ledger knows nothing of chats, so its notices are brought in whenever one is read or written."""
    if _unshown(session).exists():
        with writing_to(session):
            pass
    return session.messages.select_related("proposal__order")


def recent(turn: Turn) -> list[tuple[str, str]]:
    """What a planner is reminded of. Messages that are still waiting for their own turn are left out."""
    earlier = turn.session.messages.exclude(role=Message.Role.CUSTOMER, pk__gte=turn.message_id)
    return summary(sorted(earlier.order_by("-pk").values_list("pk", flat=True)[:RECENT_MESSAGES]))


def summary(message_ids: list[int]) -> list[tuple[str, str]]:
    def shorten() -> list[tuple[str, str]]:
        found = Message.objects.filter(pk__in=message_ids).values_list("role", "text")
        return [(role, text[:LONGEST_RECALLED]) for role, text in found]

    return cache.remembered("summary", message_ids, compute=shorten, timeout_s=120)


def _unshown(session: Session) -> QuerySet[Notice]:
    return Notice.objects.filter(refund__origin__session=session, message=None)
