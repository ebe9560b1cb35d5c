"""Threads beside a worker's own, for work that may hang and so must never occupy those that money needs.

A queue would not do: which worker takes which queues is the operator's choice, and one worker may take them all.
"""

import logging
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context
from threading import Lock
from typing import Any

from celery import signals
from django.db import close_old_connections
from structlog.contextvars import bound_contextvars, get_contextvars

logger = logging.getLogger(__name__)


class SideThreads:
    def __init__(self, name: str, count: int) -> None:
        self._name, self._threads = name, ThreadPoolExecutor(count, thread_name_prefix=name)
        self._waiting: dict[Hashable, Future[None]] = {}
        self._lock = Lock()
        signals.worker_shutdown.connect(self._drop_waiting)

    def start(self, key: Hashable, work: Callable[[], None]) -> None:
        """Returns at once. Work that is already waiting under this key is not queued twice."""
        with self._lock:
            if key not in self._waiting:
                self._waiting[key] = self._threads.submit(Context().run, self._run, key, work, get_contextvars())

    def _run(self, key: Hashable, work: Callable[[], None], log_fields: dict[str, Any]) -> None:
        with self._lock:
            self._waiting.pop(key, None)
        with bound_contextvars(**log_fields):
            try:
                work()
            except Exception:
                logger.exception("Work on a %s thread failed, and is left to the sweep.", self._name)
            finally:
                close_old_connections()

    def _drop_waiting(self, **_: Any) -> None:
        """Its rows are still due. What has begun is finished before the process exits."""
        with self._lock:
            for waiting in self._waiting.values():
                waiting.cancel()
            self._waiting.clear()
