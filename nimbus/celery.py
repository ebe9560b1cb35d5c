"""`celery -A nimbus worker` and `celery -A nimbus beat` start here."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, signals

from nimbus.operations import heartbeats
from nimbus.runtime import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nimbus.settings")


def create_app(*, is_default: bool) -> Celery:
    created = Celery("nimbus", set_as_current=is_default)
    created.config_from_object("django.conf:settings", namespace="CELERY")
    created.autodiscover_tasks()
    created.steps["consumer"].add(heartbeats.WhileConsuming)
    if is_default:
        created.set_default()  # for threads other than this one
    return created


app = create_app(is_default=True)


def work_inline() -> None:
    """For commands, which can't reach another process's memory broker: run each task as it is sent."""
    app.conf.task_always_eager = True


@contextmanager
def working_inline() -> Iterator[None]:
    """The same, for a process that goes on to run workers."""
    was_inline = app.conf.task_always_eager
    work_inline()
    try:
        yield
    finally:
        app.conf.task_always_eager = was_inline


@signals.worker_init.connect
def warm_up_worker(sender: Any, **_: Any) -> None:
    warm_up.warm(answers_turns="turns" in sender.app.amqp.queues.consume_from)


@signals.worker_ready.connect
def sweep_at_start_up(**_: Any) -> None:
    """Afresh, since the worker that this one replaces may have taken messages with it."""
    app.send_task("tenants.tasks.sweep", kwargs={"afresh": True})
