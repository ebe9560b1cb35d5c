"""What the outbox and the queue of cases hold of a customer, and the helpers that every package erases with."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from tenants.jobs import outbox
from tenants.models import Email, WorkItem

ERASED = "[erased]"
SIGN_IN_MAIL = Q(key__startswith="signin_")

Export = dict[str, Any]


def redact(rows: QuerySet[Any], *fields: str) -> None:
    """Replace any text with a marker, so that a page can show that something was erased."""
    for field in fields:
        rows.exclude(**{field: ""}).update(**{field: ERASED})


def placeholder_address(customer_id: str) -> str:
    return f"{customer_id}{outbox.NOWHERE}"


def mail_to(customer_id: str, address: str) -> QuerySet[Email]:
    """A guest is sent a code before they have an id. Any other mail that has only their address was sent to staff."""
    return Email.objects.filter(Q(customer_id=customer_id) | Q(SIGN_IN_MAIL, to=address))


def export(customer_id: str, address: str) -> Export:
    mail = mail_to(customer_id, address).order_by("created_at")
    cases = WorkItem.objects.filter(customer_id=customer_id).order_by("opened_at")
    return {
        "emails": list(mail.values("to", "subject", "body", "status", "created_at", "sent_at")),
        "cases": list(cases.values("id", "kind", "order_number", "summary", "details", "opened_at", "closed_at")),
    }


def erase(customer_id: str, address: str, order_numbers: Iterable[str]) -> list[WorkItem]:
    """Return the cases that are still open. Closing them is audited, and so must wait for every other lock."""
    theirs = mail_to(customer_id, address)
    unsent = theirs.filter(status__in=[Email.Status.QUEUED, Email.Status.UNDELIVERED])
    unsent.update(status=Email.Status.WITHHELD, due_at=None, lease="")
    theirs.update(to=placeholder_address(customer_id), customer_id=customer_id, subject=ERASED, body=ERASED, sealed="")

    to_staff = Email.objects.filter(customer_id="", order_number__in=order_numbers)
    to_staff.filter(status=Email.Status.QUEUED).update(status=Email.Status.WITHHELD, due_at=None, lease="")
    redact(to_staff, "subject", "body")

    about_mail = Q(subject_id__in=theirs.values("pk")) | Q(subject_id__in=to_staff.values("pk"))
    cases = WorkItem.objects.filter(Q(customer_id=customer_id) | about_mail)
    redact_cases(cases)
    return list(cases.filter(closed_at=None))


def redact_cases(cases: QuerySet[WorkItem]) -> None:
    cases.update(summary=ERASED, details={})
