"""A conversation's messages, in the order in which the customer saw them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import translation

from agent.dialogue import masking, quick_replies
from agent.dialogue.replies import Choice
from agent.models import Message, Session
from refunds.models import Customer, Notice
from refunds.notices import wording
from tenants import cache, changes
from tenants.errors import NotFound, Refused, TooLarge

RECENT_MESSAGES = 10
LONGEST_RECALLED = 400
SUMMARY_LIFE_S = 120

# Of the `chat` in a query that is written by hand.
UNANSWERED = "SELECT COUNT(*) FROM agent_turn WHERE session_id = chat.id AND finished_at IS NULL"
IS_WITH_PERSON = """EXISTS (
    SELECT 1 FROM agent_takeover JOIN tenants_workitem item ON item.id = case_id
    WHERE session_id = chat.id AND item.closed_at IS NULL
)"""

# By hand, since every write to a chat runs it. A row for each notice that is not yet a message, or else one with none.
_STATUS = f"""
    SELECT notice.*, customer.language, customer.erased_at, ({UNANSWERED}) AS unanswered, {IS_WITH_PERSON} AS is_taken
    FROM agent_session chat
    JOIN refunds_customer customer ON customer.id = chat.customer_id
    LEFT JOIN refunds_notice notice ON notice.id IN (
        SELECT id FROM (
            SELECT id FROM refunds_notice JOIN agent_refundorigin USING (refund_id) WHERE session_id = %(chat)s
            UNION ALL SELECT id FROM refunds_notice WHERE refund_id IS NULL AND conversation_id = %(chat)s
        ) its WHERE NOT EXISTS (SELECT 1 FROM agent_message WHERE notice_id = its.id)
    )
    WHERE chat.id = %(chat)s ORDER BY notice.id
"""
_ASKS_FOR = {"needs_photo": Message.AsksFor.PHOTO, "needs_payout_details": Message.AsksFor.PAYOUT_DETAILS}


@dataclass(frozen=True)
class ChatStatus:
    """Read under the conversation's lock, which whoever changes any of it holds."""

    is_erased: bool
    is_with_person: bool
    unanswered_turns: int

    def check_not_erased(self) -> None:
        """Since the request began."""
        if self.is_erased:
            raise NotFound("not_found", "There is no such conversation.")


def clean_text(text: str, customer: Customer | None = None, *, by_staff: bool = False) -> str:
    """Anyone's message passes through here first: it is refused, or comes back with no card or payout details.

    Staff send tracking numbers, and have no card to mistype, so theirs are masked only if they pass the checksum.
    """
    if not (text := text.strip()):
        raise Refused("message_empty", "The message is empty.")
    if len(text) > Message.LONGEST_TEXT:
        raise TooLarge("message_too_long", f"A message may be {Message.LONGEST_TEXT:,} characters at most.")
    is_order = partial(_is_order, customer)
    return masking.mask(
        masking.mask_payout_details(text, is_order=is_order), is_order=is_order, mistyped_too=not by_staff
    )


def without_payout_details(text: str, customer: Customer) -> str:
    """For a customer who has been asked for them, and may send a bare account number."""
    return masking.mask_payout_details(text, is_order=partial(_is_order, customer), expected=True)


def _is_order(customer: Customer | None, text: str) -> bool:
    return customer is not None and customer.orders.filter(number__contains=text).exists()


@transaction.atomic(savepoint=False)
def append_pending_notices(session: Session) -> ChatStatus:
    """Turn each new notice about this conversation's refunds into a message. Locks the conversation."""
    Session.objects.select_for_update(no_key=True).filter(pk=session.pk).values_list("pk").get()
    chat, pending = _read_status(session)
    if pending:
        session.customer.language = chat.language  # their turn may have changed it
    with translation.override(session.customer.language):
        for notice in pending:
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
    return ChatStatus(chat.erased_at is not None, bool(chat.is_taken), chat.unanswered)


@contextmanager
def writing_to(session: Session) -> Iterator[ChatStatus]:
    """A transaction that holds the conversation's lock, in which to add messages after any earlier notices."""
    with transaction.atomic():
        changes.announce(session.customer_id)
        yield append_pending_notices(session)


def messages(session: Session) -> QuerySet[Message]:
    """The ledger knows nothing of chats, so its notices are brought in whenever one is read or written."""
    if _read_status(session)[1]:  # so that polling takes no lock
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


def _read_status(session: Session) -> tuple[Any, list[Notice]]:
    rows = list(Notice.objects.raw(_STATUS, {"chat": session.pk}))
    return rows[0], [notice for notice in rows if notice.pk]
