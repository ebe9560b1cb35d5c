"""Each worker, and beat, says every few seconds that it is alive, where any other process can see it."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from celery import beat, bootsteps
from django.core.cache import caches
from redis import RedisError

BEAT = "beat"
EVERY_S = 5
LASTS_S = 20


def seconds_since(name: str) -> float | None:
    """For a queue's name or `BEAT`. None if it has fallen silent."""
    at = caches["pulses"].get(name)
    return None if at is None else max(time.time() - at, 0)


def _give(names: Iterable[str]) -> None:
    with suppress(RedisError, OSError):  # silence is then the truth
        caches["pulses"].set_many(dict.fromkeys(names, time.time()), LASTS_S)


class WhileConsuming(bootsteps.StartStopStep):
    """It stops with the consumer, so a worker that has lost its broker falls silent too."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        queues = [queue.name for queue in parent.task_consumer.queues]
        _give(queues)
        self._timer = parent.timer.call_repeatedly(EVERY_S, _give, [queues])

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop


class Scheduler(beat.Scheduler):
    """Unlike Celery's default, it keeps no file."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        _give([BEAT])
        return super().tick(*args, **kwargs)
