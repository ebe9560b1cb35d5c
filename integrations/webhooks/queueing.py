"""Writes an event's rows, in the transaction of its cause."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db.models import Model
from django.utils import timezone

from integrations.models import Delivery, Endpoint
from integrations.webhooks import bodies, slack
from refunds import gateways
from refunds.models import Refund, Wait
from tenants.events import Event
from tenants.jobs import leases


def queue_for_every_endpoint(*, event: Event, subject: Model, **_: Any) -> None:
    queue(Endpoint.objects.all(), event, subject)


def queue(endpoints: Iterable[Endpoint], event: Event, subject: Model) -> None:
    is_sandbox = cache(lambda: _is_of_the_sandbox(subject))
    body_for = cache(
        lambda is_slack: slack.body_of(event, subject, is_sandbox()) if is_slack else bodies.body_of(event, subject)
    )
    for endpoint in endpoints:
        if body := body_for(endpoint.is_slack):
            _queue(Delivery(endpoint=endpoint, event=event, body=body, is_sandbox=is_sandbox(), due_at=timezone.now()))


def _is_of_the_sandbox(subject: Model) -> bool:
    refund = subject.refund if isinstance(subject, Wait) else subject
    return ((isinstance(refund, Refund) and refund.gateway_account) or gateways.current_account()).is_sandbox


def _queue(delivery: Delivery) -> None:
    """An endpoint that is off misses nothing: its events wait for it."""
    if delivery.endpoint.turned_off_at:
        delivery.status, delivery.due_at = Delivery.Status.HELD, None
    delivery.save(force_insert=True)
    if delivery.due_at:
        leases.nudge(delivery)
