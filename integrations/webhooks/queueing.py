"""Writes an event's rows, in the transaction of its cause."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db.models import Model
from django.utils import timezone

from integrations.models import Delivery, Endpoint
from integrations.webhooks import bodies, slack
from tenants.events import Event
from tenants.jobs import leases


def queue_for_every_endpoint(*, event: Event, subject: Model, **_: Any) -> None:
    queue(Endpoint.objects.all(), event, subject)


def queue(endpoints: Iterable[Endpoint], event: Event, subject: Model) -> None:
    body_for = cache(lambda is_slack: (slack if is_slack else bodies).body_of(event, subject))
    for endpoint in endpoints:
        if body := body_for(endpoint.is_slack):
            _queue(endpoint, event, body)


def _queue(endpoint: Endpoint, event: Event, body: str) -> None:
    """An endpoint that is off misses nothing: its events wait for it."""
    delivery = Delivery(endpoint=endpoint, event=event, body=body, due_at=timezone.now())
    if endpoint.turned_off_at:
        delivery.status, delivery.due_at = Delivery.Status.HELD, None
    delivery.save(force_insert=True)
    if delivery.due_at:
        leases.nudge(delivery)
