"""Tells the web's processes that something of a customer's may have changed, so that an open chat can look.

It is only a hint, and one that is lost is made up for: see `nimbus.runtime.event_streams`.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from tenants.jobs.side_threads import SideThreads

CHANNEL = "nimbus:changes"

listeners: set[Callable[[str], None]] = set()  # in this process, which with no Redis is the only one

_publisher = SideThreads("changes", 1)  # so that nothing waits for Redis


def announce(customer_id: str) -> None:
    transaction.on_commit(partial(_send, customer_id))


def _send(customer_id: str) -> None:
    if settings.REDIS_URL:
        _publisher.start(customer_id, partial(_publish, customer_id))
    else:
        for listener in list(listeners):
            listener(customer_id)


def _publish(customer_id: str) -> None:
    with suppress(RedisError):
        _redis().publish(CHANNEL, customer_id)


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.NIMBUS_REDIS_TIMEOUTS)
