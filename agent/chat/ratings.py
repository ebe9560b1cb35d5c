"""A customer's good or bad, on a chat that has reached an end."""

from collections.abc import Sequence

from django.utils import timezone

from agent.chat import polling, visits
from agent.dialogue import transcripts
from agent.models import Message, Session
from tenants.errors import Conflict


def may_be_rated(session: Session, version: polling.Version, messages: Sequence[Message]) -> bool:
    """Something was asked on this visit, and no card, question or turn is open. Staff may be in mid-sentence too."""
    if version.is_busy or version.is_with_person or version.waits_for_the_customer or visits.ends_open(messages):
        return False
    opening = visits.latest_opening(messages)
    return (
        opening is not None and session.turns.filter(visits.IS_MORE_THAN_SMALL_TALK, message__gte=opening.pk).exists()
    )


def is_finished(session: Session) -> bool:
    version = polling.of(session.pk, session.customer_id, session.tenant_id, is_read=False)
    return may_be_rated(session, version, list(session.messages.exclude(text="")))


def of_latest_visit(session: Session, messages: Sequence[Message]) -> str | None:
    """Someone who comes back is asked afresh."""
    return of_visit(session, visits.latest_opening(messages)) if session.rating else None


def of_visit(session: Session, opening: Message | None) -> str | None:
    is_outdated = opening and session.rated_at and opening.created_at > session.rated_at
    return None if is_outdated else session.rating or None


def rate(session: Session, rating: str) -> None:
    with transcripts.writing_to(session):  # or an erasure at this moment could leave the rating behind
        if not is_finished(session):
            raise Conflict("not_finished", "This chat has not reached an end. Rate it once it has.")
        Session.objects.filter(pk=session.pk).update(rating=rating, rated_at=timezone.now(), ending="")
