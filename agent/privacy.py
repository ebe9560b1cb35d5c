"""What conversations hold of a customer."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from agent.dialogue import transcripts
from agent.models import Message, Session, SignInCode, StaffReply, Step, Turn
from refunds import privacy as records
from refunds.models import UNFINISHED, Customer, Photo, Refund
from tenants import cache, privacy
from tenants.privacy import Export


def export(customer: Customer) -> Export:
    return {"conversations": [_conversation(session) for session in customer.sessions.order_by("created_at")]}


def cancel_work(customer: Customer) -> list[Session]:
    """Lock the customer's conversations, and take the lease from every worker that could write to one."""
    sessions = list(customer.sessions.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    Turn.objects.filter(session__in=sessions, finished_at=None).update(
        finished_at=timezone.now(), outcome=Turn.Outcome.STOPPED, due_at=None, lease=""
    )
    StaffReply.objects.filter(message__session__in=sessions).update(due_at=None, lease="")
    return sessions


def erase(customer: Customer, address: str) -> None:
    for session in cancel_work(customer):
        transaction.on_commit(partial(cache.delete_many, _cached_summaries(session)))
        purge(session)
    # A code's row names nobody, but the email that carried it is keyed by the start of its digest.
    letters = privacy.mail_to(customer.pk, address).filter(privacy.SIGN_IN_MAIL)
    for key in letters.values_list("key", flat=True):
        SignInCode.objects.filter(digest__startswith=key.split("_")[1]).delete()


def purge(session: Session) -> None:
    """Delete the text and keep the rows: turns hold costs, and a notice with no message would be shown again."""
    with transcripts.writing_to(session):
        session.messages.update(text="", client_id="", choices=[], proposal=None)
        Step.objects.filter(turn__session=session).delete()
        ended = Refund.objects.filter(origin__session=session).exclude(status__in=UNFINISHED)
        photos = Photo.objects.filter(conversation_id=session.pk).exclude(refund__status__in=UNFINISHED)
        records.erase_what_was_given(photos, ended)
        privacy.redact_cases(session.handoff_cases())
        Session.objects.filter(pk=session.pk).update(
            scratchpad={}, wish={}, rating="", rated_at=None, visit_rating="", purged_at=timezone.now()
        )


def _conversation(session: Session) -> Export:
    return {
        "id": session.pk,
        "channel": session.channel,
        "created_at": session.created_at,
        "purged_at": session.purged_at,
        "rating": session.rating or None,
        "rated_at": session.rated_at,
        "messages": list(transcripts.messages(session).values("role", "text", "created_at")),
        "scratchpad": session.scratchpad,
        "wish": session.wish,
        "trace": list(Step.objects.filter(turn__session=session).values_list("data", flat=True)),
    }


def _cached_summaries(session: Session) -> list[str]:
    """The key of each run of messages that `transcripts.recent` may have cached, whenever in its turn it was called."""
    since = timezone.now() - timedelta(seconds=transcripts.SUMMARY_LIFE_S)
    said = list(session.messages.exclude(text="").values_list("pk", "role"))
    keys = set()
    for asked in session.turns.filter(finished_at__gte=since).values_list("message_id", flat=True):
        ids = [pk for pk, role in said if role != Message.Role.CUSTOMER or pk < asked]
        for end in range(1, len(ids) + 1):
            keys.add(cache.key("summary", ids[max(end - transcripts.RECENT_MESSAGES, 0) : end]))
    return list(keys)
