"""Signs of life: each worker and beat writes a heartbeat every few seconds, and the broker is probed."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from celery import beat, bootsteps
from django.conf import settings
from django.core.cache import caches
from redis import Redis, RedisError

BEAT = "beat"
EVERY_S = 5
LASTS_S = 20


def seconds_since(name: str) -> float | None:
    """For a queue's name or `BEAT`. None if it has no recent heartbeat."""
    at = caches["heartbeats"].get(name)
    return None if at is None else max(time.time() - at, 0)


def _send(names: Iterable[str]) -> None:
    with suppress(RedisError, OSError):  # a missing heartbeat is then the right signal
        caches["heartbeats"].set_many(dict.fromkeys(names, time.time()), LASTS_S)


class WhileConsuming(bootsteps.StartStopStep):
    """It stops with the consumer, so a worker that has lost its broker sends no heartbeat either."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        queues = [queue.name for queue in parent.task_consumer.queues]
        _send(queues)
        self._timer = parent.timer.call_repeatedly(EVERY_S, _send, [queues])

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop


class Scheduler(beat.Scheduler):
    """Unlike Celery's default, it keeps no file."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        _send([BEAT])
        return super().tick(*args, **kwargs)


def try_the_broker() -> None:
    """Raises `RedisError`. A write, because a replica or a full Redis answers a ping and takes no message."""
    with Redis.from_url(settings.REDIS_URL, **settings.NIMBUS_REDIS_TIMEOUTS) as redis:
        redis.set("nimbus:probe", 1, ex=1)
