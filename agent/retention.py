"""Deletes the text of conversations that have been quiet for longer than their tenant keeps them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from agent import privacy
from agent.dialogue import transcripts
from agent.inbox import handoffs
from agent.models import Message, RefundOrigin, Retention, Session, Turn
from refunds.models import UNFINISHED, Status, Wait
from tenants import audit
from tenants.access.staff import Permission, Staff
from tenants.jobs import leases

LEASE = timedelta(minutes=5)
EVERY = timedelta(days=1)
GRACE = timedelta(hours=1)  # in which a mistyped period can be put right
BATCH = 200


def current() -> Retention:
    return Retention.objects.first() or Retention()


@transaction.atomic
def set_period(days: int | None, *, owner: Staff) -> None:
    """With None, conversations are kept for good."""
    owner.require(Permission.MANAGE)
    retention, _ = Retention.objects.select_for_update(no_key=True).get_or_create()
    before, retention.days = retention.days, days
    if days != before:
        retention.save(update_fields=["days"])
        leases.reschedule(retention, after=GRACE if days else None)
        audit.record("retention.changed", actor=owner.email, before={"days": before}, after={"days": days})


def expired(days: int) -> QuerySet[Session]:
    """One that a person, a worker or a refund still needs is kept until they are done."""
    said = Message.objects.filter(session=OuterRef("pk")).exclude(text="")
    recent = said.filter(created_at__gt=timezone.now() - timedelta(days=days))
    return Session.objects.filter(
        Exists(said),
        ~Exists(recent.exclude(role=Message.Role.AGENT, delivery__isnull=False)),  # word of a closing adds no time
        ~Exists(said.filter(delivery__due_at__isnull=False)),
        ~Exists(handoffs.all_cases().filter(subject_id=OuterRef("pk"), closed_at=None)),
        ~Exists(Wait.objects.filter(conversation_id=OuterRef("pk"), refund=None, ending="")),
        ~Exists(Turn.objects.filter(session=OuterRef("pk"), finished_at=None)),
        ~Exists(
            RefundOrigin.objects.filter(
                session=OuterRef("pk"), refund__status__in=(Status.AWAITING_CUSTOMER, *UNFINISHED)
            )
        ),
    )


def apply(retention_id: int) -> None:
    """A batch at a time, so that a long history never keeps a worker from its other work."""
    retention = leases.claim(Retention, retention_id, duration=LEASE)
    if retention is None or retention.days is None:
        return
    batch = list(expired(retention.days)[:BATCH])
    for session in batch:
        with leases.holding(Retention, retention.pk, retention.lease), transcripts.writing_to(session):
            if expired(retention.days).filter(pk=session.pk).exists():  # or it has just been written to
                privacy.purge(session)
                audit.record("conversation.purged", actor=audit.SYSTEM, conversation_id=session.pk)
    with leases.holding(Retention, retention.pk, retention.lease):
        retention.last_run_at, retention.attempts = timezone.now(), 0
        retention.save(update_fields=["last_run_at"])
        leases.reschedule(retention, after=timedelta(0) if len(batch) == BATCH else EVERY)
