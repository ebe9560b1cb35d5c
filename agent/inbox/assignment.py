"""Whose job a case is. Assigning one changes nothing in its chat."""

from typing import Any

from django.conf import settings
from django.db.models import Case, F, QuerySet, Value, When
from django.template.loader import render_to_string
from django.urls import reverse

from agent.dialogue import transcripts
from agent.inbox import handoffs
from tenants import audit
from tenants.access.staff import ROLES_WITH, Permission, Staff, holding
from tenants.errors import Refused
from tenants.jobs import outbox
from tenants.models import WorkItem

NOBODY = ""


def assignees() -> QuerySet[Any, str]:
    """The addresses of those who may be given a case."""
    return holding(*ROLES_WITH[Permission.HANDLE_CASES]).values_list("email", flat=True)


def with_assignee(cases: QuerySet[WorkItem]) -> QuerySet[Any]:
    """A case is nobody's once its assignee has left the team, or may no longer handle cases."""
    is_on_the_team = When(assigned_to__in=assignees(), then=F("assigned_to"))
    return cases.annotate(assignee=Case(is_on_the_team, default=Value(NOBODY)))


def assign(case: WorkItem, to: str, *, staff: Staff) -> None:
    staff.require(Permission.HANDLE_CASES)
    if to != NOBODY and to not in assignees():
        raise Refused("not_assignable", "That person is not on the team, or may not handle cases. Choose another.")
    with transcripts.writing_to(handoffs.session_of(case)):
        handoffs.check_open(case)
        if (before := case.assigned_to) == to:
            return
        handoffs.set_assignee(case, to)
        event = audit.record(
            "case.assigned" if to else "case.unassigned",
            actor=staff.email,
            order_number=case.order_number,
            case_id=case.pk,
            before=before or None,
            after=to or None,
        )
        if to not in (NOBODY, staff.email):
            _email_assignee(case, by=staff, key=f"assigned_{case.pk}_{event.seq}")


def _email_assignee(case: WorkItem, *, by: Staff, key: str) -> None:
    """The summary may quote the customer, and mail that has left can't be erased. So this holds only a link."""
    url = settings.NIMBUS_BASE_URL + reverse("agent:case", args=[by.tenant.slug, case.pk])
    body = render_to_string("agent/emails/assigned.txt", {"case_id": case.pk, "by": by.email, "url": url})
    outbox.queue(key=key, to=case.assigned_to, subject=f"Assigned to you: {case.pk}", body=body, actor=by.email)
