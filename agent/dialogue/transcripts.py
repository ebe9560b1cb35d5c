"""A conversation's messages, in the order in which the customer saw them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import translation

from agent.dialogue import chat_status, quick_replies
from agent.dialogue.chat_status import ChatStatus
from agent.dialogue.replies import Choice
from agent.models import Message, Session
from refunds.models import Notice
from refunds.notices import wording
from tenants import cache, changes

RECENT_MESSAGES = 10
LONGEST_RECALLED = 400
SUMMARY_LIFE_S = 120

_ASKS_FOR = {"needs_photo": Message.AsksFor.PHOTO, "needs_payout_details": Message.AsksFor.PAYOUT_DETAILS}


@transaction.atomic(savepoint=False)
def append_pending_notices(session: Session) -> ChatStatus:
    """Turn each new notice about this conversation's refunds into a message. Locks the conversation."""
    Session.objects.select_for_update(no_key=True).filter(pk=session.pk).values_list("pk").get()
    chat = chat_status.read(session)
    if chat.pending_notices:
        session.customer.language = chat.language  # their turn may have changed it
    with translation.override(session.customer.language):
        for notice in chat.pending_notices:
            Message.objects.create(
                session=session,
                role=Message.Role.AGENT,
                author="ledger",
                text=wording.render(notice.template, notice.values),
                notice=notice,
                proposal_id=notice.refund_id if notice.template.startswith("proposed") else None,
                choices=_buttons_under(notice),
                asks_for=_ASKS_FOR.get(notice.template, ""),
                created_at=notice.created_at,
            )
    return chat


@contextmanager
def writing_to(session: Session) -> Iterator[ChatStatus]:
    """A transaction that holds the conversation's lock, in which to add messages after any earlier notices."""
    with transaction.atomic():
        changes.announce(session.customer_id)
        yield append_pending_notices(session)


def messages(session: Session) -> QuerySet[Message]:
    """The ledger knows nothing of chats, so its notices are brought in whenever one is read or written."""
    if chat_status.read(session).pending_notices:  # so that polling takes no lock
        append_pending_notices(session)
    return session.messages.exclude(text="").select_related("proposal__order")


def recent(session: Session, *, first_unanswered_id: int) -> list[tuple[str, str]]:
    """What a planner is reminded of."""
    earlier = session.messages.exclude(Q(text="") | Q(role=Message.Role.CUSTOMER, pk__gte=first_unanswered_id))
    message_ids = sorted(earlier.order_by("-pk").values_list("pk", flat=True)[:RECENT_MESSAGES])
    return summary(message_ids) if message_ids else []


def summary(message_ids: list[int]) -> list[tuple[str, str]]:
    def shorten() -> list[tuple[str, str]]:
        found = Message.objects.filter(pk__in=message_ids).values_list("role", "text")
        return [(role, text[:LONGEST_RECALLED]) for role, text in found]

    return cache.get_or_set("summary", message_ids, compute=shorten, timeout_s=SUMMARY_LIFE_S)


def _buttons_under(notice: Notice) -> list[Choice]:
    if notice.template in wording.APPEALABLE:
        return quick_replies.buttons("appeal")
    if notice.template == "needs_return" and "instructions" not in notice.values:
        return quick_replies.buttons("ask_person")
    return quick_replies.buttons("no_photo") if notice.template == "needs_photo" else []
