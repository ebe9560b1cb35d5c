"""A customer's good or bad, on a chat that has reached an end."""

from django.db.models import Exists, Q, Subquery
from django.utils import timezone

from agent.chat import visits
from agent.dialogue import transcripts
from agent.models import Session, Turn
from refunds.models import Status, WaitingFor
from tenants.errors import Conflict

_WAITS_FOR_THE_CUSTOMER = Q(refund__status=Status.AWAITING_CUSTOMER) | Q(
    refund__waiting_for__in=[WaitingFor.PHOTO, WaitingFor.CUSTOMER, WaitingFor.PAYOUT_DETAILS]
)
_IS_MORE_THAN_SMALL_TALK = ~Q(topic="") | Q(
    outcome__in=[Turn.Outcome.REFUND, Turn.Outcome.HANDED_OFF, Turn.Outcome.STOPPED]
)


def is_finished(session: Session) -> bool:
    """Something was asked on this visit, and no card, question or turn is open. Staff may be in mid-sentence too."""
    opening = visits.openings().filter(session=session).exclude(text="").order_by("-pk").values("pk")[:1]
    return Session.objects.filter(
        Exists(session.turns.filter(_IS_MORE_THAN_SMALL_TALK, message__gte=Subquery(opening))),
        ~Exists(session.turns.filter(finished_at=None)),
        ~Exists(session.origins.filter(_WAITS_FOR_THE_CUSTOMER)),
        ~Exists(visits.last_replies().filter(visits.MISS_OR_QUESTION, session=session)),
        ~Exists(session.takeovers.filter(case__closed_at=None)),
        pk=session.pk,
    ).exists()


def of_latest_visit(session: Session) -> str | None:
    """Someone who comes back is asked afresh."""
    if not session.rating or visits.openings().filter(session=session, created_at__gt=session.rated_at).exists():
        return None
    return session.rating


def rate(session: Session, rating: str) -> None:
    with transcripts.writing_to(session):  # or an erasure at this moment could leave the rating behind
        if not is_finished(session):
            raise Conflict("not_finished", "This chat has not reached an end. Rate it once it has.")
        Session.objects.filter(pk=session.pk).update(rating=rating, rated_at=timezone.now())
