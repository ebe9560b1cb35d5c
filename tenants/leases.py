"""Rows are the truth; a task message is a nudge.

A worker claims a due row, does the slow part outside any transaction, and writes its result only while it
still holds the lease. The sweep nudges whatever is due or abandoned, so a lost or doubled message is harmless.
"""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from celery import shared_task
from django.apps import apps
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError

from tenants.models import Leased, Tenant
from tenants.scope import all_tenants, tenant_scope

logger = logging.getLogger(__name__)

SWEEP_BATCH = 200

Row = TypeVar("Row", bound=Leased)


class LeaseLost(Exception):
    """Another worker has taken the row over, and this one must write nothing more."""


def leased_task(work: Callable[[Any], None]) -> Any:
    """Turn a function of a row's id into a Celery task that runs in the scope of the row's tenant."""

    @shared_task(name=f"{work.__module__}.{work.__name__}")
    def task(tenant_id: int, row_id: Any) -> None:
        with tenant_scope(Tenant.objects.get(pk=tenant_id)):
            try:
                work(row_id)
            except LeaseLost:
                logger.warning("%s outlived its lease on %s and stopped.", work.__name__, row_id)

    return task


def nudge(row: Leased) -> None:
    """Once this transaction commits, tell a worker that the row is due."""
    transaction.on_commit(partial(_publish, row.task, row.tenant_id, row.pk))


def claim(model: type[Row], row_id: Any, *, duration: timedelta) -> Row | None:
    """Take a due row. Of any number of workers that try at once, one gets it."""
    now, lease = timezone.now(), secrets.token_hex(8)
    due = model.objects.filter(pk=row_id, due_at__lte=now)
    if not due.update(due_at=now + duration, attempts=F("attempts") + 1, lease=lease):
        return None
    return model.objects.filter(pk=row_id, lease=lease).first()


@contextmanager
def holding(model: type[Leased], row_id: Any, lease: str) -> Iterator[None]:
    """A transaction in which the lease is known to be ours, and can't be taken from us."""
    with transaction.atomic():
        if not model.objects.select_for_update(no_key=True).filter(pk=row_id, lease=lease).values_list("pk"):
            raise LeaseLost
        yield


def reschedule(row: Leased, *, after: timedelta | None) -> None:
    """Give up any lease. The row is due again after that long, or with None never."""
    row.due_at = None if after is None else timezone.now() + after
    row.lease = ""
    row.save(update_fields=["due_at", "lease", "attempts"])


def backoff(attempts: int, *, most: timedelta = timedelta(minutes=30)) -> timedelta:
    return min(timedelta(seconds=5 * 2 ** min(max(attempts - 1, 0), 16)), most)


def sweep() -> int:
    """Nudge every row that is due, and return how many were."""
    found = 0
    for model in apps.get_models():
        if issubclass(model, Leased):
            with all_tenants():
                due = model.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
                rows = list(due.values_list("tenant_id", "pk")[:SWEEP_BATCH])
            for tenant_id, row_id in rows:
                _publish(model.task, tenant_id, row_id)
            found += len(rows)
    return found


def _publish(task: str, tenant_id: int, row_id: Any) -> None:
    try:
        import_string(task).apply_async((tenant_id, row_id), retry=False)
    except OperationalError:
        logger.warning("The broker is down, so the sweep will pick up %s.", row_id)
