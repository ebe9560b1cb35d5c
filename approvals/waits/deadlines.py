"""A wait's reminder and its end. No timer pays: what has not come in time goes to a person."""

from django.utils import timezone

from approvals.waits import cancellations, resuming
from refunds import notices
from refunds.ledger import transitions, waits
from refunds.models import Status, Wait, WaitingFor
from tenants import audit
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict


def advance(wait_id: str) -> None:
    with resuming.locked(wait_id) as wait:
        if wait.kind == WaitingFor.CANCELLATION and not wait.ending:
            cancellations.follow_the_order(wait)
        if wait.ending:
            return
        now = timezone.now()
        if now >= wait.deadline:
            _give_up(wait, Wait.Ending.EXPIRED, actor=audit.SYSTEM)
            return
        if not wait.reminded_at and now >= waits.reminder_at(wait):
            wait.reminded_at = now
            waits.record("wait.reminded", wait, actor=audit.SYSTEM)
            notices.notify_of_wait(wait, is_reminder=True)
        wait.due_at = wait.deadline if wait.reminded_at else waits.reminder_at(wait)
        wait.save()


def stop(wait_id: str, *, staff: Staff) -> Wait:
    """What the deadline would do, now."""
    staff.require(Permission.HANDLE_CASES)
    with resuming.locked(wait_id) as wait:
        if wait.ending:
            raise Conflict("wait_ended", "This is no longer being waited for.")
        _give_up(wait, Wait.Ending.STOPPED, actor=staff.email)
    return wait


def _give_up(wait: Wait, ending: Wait.Ending, *, actor: str) -> None:
    waits.end(wait, ending, actor=actor)
    notices.notify_about(wait, "wait_ended")
    if wait.refund is None or wait.refund.status != Status.WAITING:
        summary = f"Nimbus has stopped waiting for {wait.get_kind_display()}. Write to the customer."
        transitions.open_order_case(wait.order, subject_id=wait.pk, summary=summary)
