"""Cases: the one queue of things that need a person.

Cases are opened from deep inside transactions that already hold the audit head, so it is always taken before a case.
"""

from typing import Any

from django.db import transaction
from django.utils import timezone

from tenants import audit, events
from tenants.events import Event
from tenants.models import WorkItem
from tenants.scope import current_tenant


@transaction.atomic(savepoint=False)
def open_case(
    kind: WorkItem.Kind,
    *,
    subject_id: str,
    summary: str,
    customer_id: str = "",
    order_number: str = "",
    details: dict[str, Any] | None = None,
    actor: str = audit.SYSTEM,
) -> WorkItem:
    """Open a case, or add to the one that is already open on this subject."""
    audit.lock_head(current_tenant())
    item, is_new = WorkItem.objects.get_or_create(
        kind=kind,
        subject_id=subject_id,
        closed_at=None,
        defaults={
            "summary": summary,
            "customer_id": customer_id,
            "order_number": order_number,
            "details": details or {},
        },
    )
    if is_new:
        audit.record("case.opened", actor=actor, order_number=order_number, case_id=item.pk, kind=kind)
        events.announce(Event.CASE_OPENED, item)
    elif summary not in item.summary:
        item.summary = f"{item.summary}\n\n{summary}"
        item.details = details or item.details
        item.save(update_fields=["summary", "details"])
    return item


@transaction.atomic(savepoint=False)
def close_case(item: WorkItem, *, actor: str) -> None:
    audit.lock_head(current_tenant())
    if WorkItem.objects.filter(pk=item.pk, closed_at=None).update(closed_at=timezone.now(), closed_by=actor):
        audit.record("case.closed", actor=actor, order_number=item.order_number, case_id=item.pk)


def close_resolved(*kinds: WorkItem.Kind, subject_id: str) -> None:
    """Close the cases whose cause has gone away."""
    for item in WorkItem.objects.filter(kind__in=kinds, subject_id=subject_id, closed_at=None):
        close_case(item, actor=audit.SYSTEM)
