"""Makes a share of the history's refunds ones that were paid after a return, or that still wait for it."""

from datetime import timedelta

from django.utils import timezone

from refunds.models import Leg, Refund, Status, Wait, WaitingFor
from tenants import audit

ONE_IN = 10
ALLOWED = timedelta(days=14)


def write() -> None:
    now = timezone.now()
    automatic = Refund.objects.filter(status=Status.PROCESSED, packet=None).order_by("created_at", "pk")
    waits = []
    for refund_id, order_id, confirmed_at in list(automatic.values_list("pk", "order", "confirmed_at"))[::ONE_IN]:
        wait = Wait(kind=WaitingFor.RETURN, refund_id=refund_id, order_id=order_id, started_by=audit.SYSTEM)
        wait.started_at, wait.deadline = confirmed_at, confirmed_at + ALLOWED
        if wait.deadline > now:
            wait.due_at = wait.deadline
        else:
            wait.ending, wait.ended_at, wait.ended_by = Wait.Ending.MET, confirmed_at, audit.SYSTEM
        waits.append(wait)
    Wait.objects.bulk_create(waits, batch_size=1_000)
    awaited = [wait.refund_id for wait in waits if not wait.ending]
    Refund.objects.filter(pk__in=awaited).update(status=Status.WAITING, waiting_for=WaitingFor.RETURN, sent_at=None)
    Leg.objects.filter(refund__in=awaited).update(status=Leg.Status.UNSENT, sent_at=None, gateway_refund_id="")
