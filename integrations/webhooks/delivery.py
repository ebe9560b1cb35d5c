"""Delivers each event at least once.

An endpoint gets one request at a time, so one that hangs keeps a single thread however many events wait for it.
"""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from integrations import owner_mail
from integrations.models import Delivery, Endpoint
from integrations.webhooks import endpoints, sending
from integrations.webhooks.sending import Answer, Result
from tenants import audit
from tenants.jobs import leases
from tenants.scope import all_tenants, current_tenant

LEASE = timedelta(minutes=1)
PAUSES = [
    *(timedelta(seconds=seconds) for seconds in (5, 15, 60)),
    *(timedelta(minutes=minutes) for minutes in (5, 30)),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)),
]
LONGEST_SHARED_PAUSE = timedelta(minutes=5)
KEPT_FOR = timedelta(days=30)
BATCH = 50  # and then the thread goes to whoever is next. The sweep comes back for the rest


def deliver(delivery_id: str) -> None:
    """Sends what is due to this delivery's endpoint, oldest first."""
    endpoint = Endpoint.objects.filter(deliveries=delivery_id)
    for _ in range(BATCH):
        if (found := endpoint.first()) is None or not _send_next(found):
            return


def delete_old() -> None:
    with all_tenants():
        Delivery.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, due_at=None).delete()


def _send_next(endpoint: Endpoint) -> bool:
    """Says whether to go on."""
    now, row = timezone.now(), Endpoint.objects.filter(pk=endpoint.pk)
    if endpoint.turned_off_at:  # an event may have been queued as it was turned off
        _due(endpoint).update(status=Delivery.Status.HELD, due_at=None)
        return False
    next_id = _due(endpoint).order_by("created_at").values_list("pk", flat=True).first()
    if next_id is None or not row.filter(busy_until__lte=now).update(busy_until=now + LEASE):
        return False  # whoever is sending looks for more when they have done
    try:
        if delivery := leases.claim(Delivery, next_id, duration=LEASE):
            _record(delivery, endpoint, sending.send(delivery, endpoint))
    finally:
        row.filter(busy_until=now + LEASE).update(busy_until=now)
    return True


@transaction.atomic
def _record(delivery: Delivery, endpoint: Endpoint, answer: Answer) -> None:
    now, has_tries_left = timezone.now(), delivery.attempts <= len(PAUSES)
    if (current := Endpoint.objects.select_for_update(no_key=True).filter(pk=endpoint.pk).first()) is None:
        return
    has_only_failed = not current.last_success_at or current.last_success_at < now - sum(PAUSES, timedelta(0))
    with leases.holding(Delivery, delivery.pk, delivery.lease):
        delivery.last_tried_at, delivery.last_answer, pause = now, answer.text, None
        if answer.result == Result.DELIVERED:
            delivery.status, current.last_success_at = Delivery.Status.DELIVERED, now
            current.save(update_fields=["last_success_at"])
        elif answer.result == Result.GONE or (has_only_failed and not has_tries_left):
            delivery.status = Delivery.Status.HELD
            _give_up_on(current, answer)
        elif answer.result == Result.INVALID or not has_tries_left:
            delivery.status = Delivery.Status.FAILED
        else:
            pause = max(PAUSES[delivery.attempts - 1] * random.uniform(1, 1.1), answer.retry_after)
            if answer.result == Result.UNAVAILABLE:
                _due(endpoint).update(due_at=now + max(min(pause, LONGEST_SHARED_PAUSE), answer.retry_after))
        leases.reschedule(delivery, after=pause, saving=["status", "last_tried_at", "last_answer"])


def _give_up_on(endpoint: Endpoint, answer: Answer) -> None:
    why = answer.text if answer.result == Result.GONE else f"Every try failed for three days. {answer.text}"
    endpoints.turn_off(endpoint, why=why, actor=audit.SYSTEM)
    owner_mail.tell_owners(
        "Slack alerts are turned off" if endpoint.is_slack else "A webhook endpoint is turned off",
        f"{why} Its events are kept for {KEPT_FOR.days} days, and are sent when you turn it on again.",
        path=reverse("integrations:endpoint", args=[current_tenant().slug, endpoint.pk]),
        occasion=f"{endpoint.pk}_{timezone.now():%Y%m%d%H%M%S}",
    )


def _due(endpoint: Endpoint) -> QuerySet[Delivery]:
    return endpoint.deliveries.filter(due_at__lte=timezone.now())
