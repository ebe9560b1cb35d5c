"""A conversation's messages, in the order in which the customer saw them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache as cached

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation

from agent import choices
from agent.chat import masking
from agent.models import Message, Session, Turn
from refunds import wording
from refunds.models import Customer, Notice
from tenants import cache
from tenants.errors import Refused, TooLarge

RECENT_MESSAGES = 10
LONGEST_RECALLED = 400
SUMMARY_LIFE_S = 120


def fit_to_keep(text: str, customer: Customer | None = None) -> str:
    """Anyone's message passes through here first: it is refused, or comes back with no card details."""
    if not (text := text.strip()):
        raise Refused("message_empty", "The message is empty.")
    if len(text) > Message.LONGEST_TEXT:
        raise TooLarge("message_too_long", f"A message may be {Message.LONGEST_TEXT:,} characters at most.")
    numbers = cached(lambda: list(customer.orders.values_list("number", flat=True)) if customer else [])
    return masking.mask(text, is_order=lambda digits: any(digits in number for number in numbers()))


@contextmanager
def writing_to(session: Session) -> Iterator[None]:
    """A transaction in which to add messages, after any notices that came before them."""
    with transaction.atomic():
        Session.objects.select_for_update(no_key=True).filter(pk=session.pk).values_list("pk").get()
        if unshown := list(_unshown(session)):
            session.customer.refresh_from_db(fields=["language"])  # their turn may have changed it
        with translation.override(session.customer.language):
            for notice in unshown:
                Message.objects.create(
                    session=session,
                    role=Message.Role.AGENT,
                    author="ledger",
                    text=wording.render(notice.template, notice.values),
                    notice=notice,
                    proposal_id=notice.refund_id if notice.template.startswith("proposed") else None,
                    choices=choices.buttons("appeal") if notice.template in wording.APPEALABLE else [],
                    created_at=notice.created_at,
                )
        yield


def messages(session: Session) -> QuerySet[Message]:
    """The ledger knows nothing of chats, so its notices are brought in whenever one is read or written."""
    if _unshown(session).exists():
        with writing_to(session):
            pass
    return session.messages.exclude(text="").select_related("proposal__order")


def recent(turn: Turn) -> list[tuple[str, str]]:
    """What a planner is reminded of. Messages that are still waiting for their own turn are left out."""
    earlier = turn.session.messages.exclude(text="").exclude(role=Message.Role.CUSTOMER, pk__gte=turn.message_id)
    message_ids = sorted(earlier.order_by("-pk").values_list("pk", flat=True)[:RECENT_MESSAGES])
    return summary(message_ids) if message_ids else []


def summary(message_ids: list[int]) -> list[tuple[str, str]]:
    def shorten() -> list[tuple[str, str]]:
        found = Message.objects.filter(pk__in=message_ids).values_list("role", "text")
        return [(role, text[:LONGEST_RECALLED]) for role, text in found]

    return cache.remembered("summary", message_ids, compute=shorten, timeout_s=SUMMARY_LIFE_S)


def _unshown(session: Session) -> QuerySet[Notice]:
    return Notice.objects.filter(refund__origin__session=session, message=None)
