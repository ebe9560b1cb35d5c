"""What staff can do about a case on the exceptions page."""

from django.db import transaction
from django.utils import timezone

from tenants import audit, leases, work
from tenants.errors import Conflict
from tenants.models import Email, WorkItem
from tenants.staff import Permission, Staff


@transaction.atomic
def send_email_again(case: WorkItem, *, by: Staff) -> None:
    by.require(Permission.HANDLE_CASES)
    undelivered = Email.objects.filter(pk=case.subject_id, status=Email.Status.UNDELIVERED)
    if not undelivered.update(status=Email.Status.QUEUED, attempts=0, due_at=timezone.now()):
        raise Conflict("not_undelivered", "That email is no longer waiting to be sent again.")
    email = Email.objects.get(pk=case.subject_id)
    work.close_item(case, actor=by.email)
    audit.record("email.requeued", actor=by.email, order_number=email.order_number, key=email.key)
    leases.nudge(email)


def close(case: WorkItem, *, by: Staff) -> None:
    by.require(Permission.HANDLE_CASES if case.kind == WorkItem.Kind.EMAIL_UNDELIVERED else Permission.SETTLE)
    work.close_item(case, actor=by.email)
