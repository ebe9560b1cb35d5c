"""Rows are the truth; a task message is a nudge.

A worker claims a due row, does the slow part outside any transaction, and writes its result only while it
still holds the lease. The sweep nudges whatever is due or abandoned, so a lost or doubled message is harmless.
"""

import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any, TypeVar

from celery import Task, shared_task
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules
from kombu.exceptions import OperationalError
from structlog.contextvars import bound_contextvars

from tenants.jobs import fairness, nudges
from tenants.jobs.side_threads import SideThreads
from tenants.models import Leased, Tenant
from tenants.scope import tenant_scope

logger = logging.getLogger(__name__)

LONGEST_BACKOFF = timedelta(minutes=30)

Row = TypeVar("Row", bound=Leased)
_tasks: dict[str, Any] = {}


class LeaseLost(Exception):
    """Another worker has taken the row over, and this one must write nothing more."""


def leased_task(model: type[Leased], *, threads: SideThreads | None = None) -> Callable[[Callable[[Any], None]], Any]:
    """Turn a function of a row's id into the Celery task `model.task`, which runs in the scope of the row's tenant.

    With `threads`, a worker passes the work to those, and its own thread is free at once.
    """

    def register(work: Callable[[Any], None]) -> Any:
        def run(tenant_id: int, row_id: Any) -> None:
            try:
                with tenant_scope(Tenant.objects.get(pk=tenant_id)):
                    work(row_id)
            except LeaseLost:
                logger.warning("%s outlived its lease on %s and stopped.", work.__name__, row_id)
            finally:
                nudges.forget(model.task, row_id)

        def run_fairly(tenant_id: int, row_id: Any) -> None:
            try:
                has_queued = not nudges.was_sent_within(fairness.PATIENCE, model.task, row_id)
                if has_queued and (crowded_out := fairness.crowded_out_by(tenant_id, model)):
                    with bound_contextvars(request_id=None, task_args=crowded_out):  # it follows from another request
                        run(*crowded_out)
            finally:
                run(tenant_id, row_id)

        @shared_task(name=model.task, bind=True)
        def task(self: "Task[Any, None]", tenant_id: int, row_id: Any) -> None:
            if threads is None or self.request.is_eager or self.request.called_directly:
                run_fairly(tenant_id, row_id)
            else:
                threads.start(row_id, partial(run_fairly, tenant_id, row_id))

        _tasks[model.task] = task
        return task

    return register


def task_named(name: str) -> Any:
    if name not in _tasks:  # only a worker imports the tasks as it starts
        autodiscover_modules("tasks")
    return _tasks[name]


def nudge(row: Leased) -> None:
    """Once this transaction commits, tell a worker that the row is due."""
    transaction.on_commit(partial(_publish, row.task, row.tenant_id, row.pk))


def claim(model: type[Row], row_id: Any, *, duration: timedelta, read_as: QuerySet[Row] | None = None) -> Row | None:
    """Take a due row. Of any number of workers that try at once, one gets it. `read_as` may bring more along."""
    now, lease = timezone.now(), secrets.token_hex(8)
    due = model.objects.filter(pk=row_id, due_at__lte=now)
    if due.update(due_at=now + duration, lease=lease, attempts=F("attempts") + 1):
        return next(iter((model.objects if read_as is None else read_as).filter(pk=row_id, lease=lease)), None)
    return None


@contextmanager
def holding(model: type[Leased], row_id: Any, lease: str) -> Iterator[None]:
    """A transaction in which the lease is known to be ours, and can't be taken from us."""
    with transaction.atomic(savepoint=False):
        if not model.objects.select_for_update(no_key=True).filter(pk=row_id, lease=lease).values_list("pk"):
            raise LeaseLost
        yield


def finish(row: Leased, *, after: timedelta | None = None, saving: Sequence[str]) -> None:
    """`holding` and `reschedule` in one write. It comes first in the transaction that records the result."""
    result = {name: getattr(row, name) for name in saving}
    if not type(row).objects.filter(pk=row.pk, lease=row.lease).update(due_at=_due_at(after), lease="", **result):
        raise LeaseLost


def reschedule(row: Leased, *, after: timedelta | None, saving: Sequence[str] = ()) -> None:
    """Give up any lease, and save those fields too. The row is due again after that long, or with None never."""
    row.due_at = _due_at(after)
    row.lease = ""
    row.save(update_fields=["due_at", "lease", "attempts", *saving])


def _due_at(after: timedelta | None) -> datetime | None:
    return None if after is None else timezone.now() + after


def wake(row: Leased) -> None:
    """Make the row due now, and say so."""
    reschedule(row, after=timedelta(0))
    nudge(row)


def backoff(attempts: int) -> timedelta:
    return min(timedelta(seconds=5 * 2 ** min(max(attempts - 1, 0), 16)), LONGEST_BACKOFF)


def sweep(*, afresh: bool = False) -> None:
    """Nudge the due rows that have no message on its way (or `afresh`, all)."""
    for task, model in _kinds_of_work().items():
        due = fairness.due_rows(model)
        nudged = set() if afresh else nudges.on_their_way(task, (row_id for _, row_id in due))
        for tenant_id, row_id in due:
            if row_id not in nudged:
                _publish(task, tenant_id, row_id)


@cache
def _kinds_of_work() -> dict[str, type[Leased]]:
    return {model.task: model for model in apps.get_models() if issubclass(model, Leased)}


def _publish(task: str, tenant_id: int, row_id: Any) -> None:
    # If Redis would not take the note, a request is not made to wait for it a second time.
    if nudges.note(task, row_id) or not settings.REDIS_URL:
        try:
            task_named(task).apply_async((tenant_id, row_id), retry=False)
            return
        except OperationalError:
            nudges.forget(task, row_id)
    logger.warning("The broker is down, so the sweep will pick up %s.", row_id)
