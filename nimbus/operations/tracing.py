"""Gives each request an id, and carries it into every task that follows from it. One line is logged for each."""

import logging
from typing import Any

import structlog
from celery import Task
from celery import signals as celery
from django.http import HttpRequest, HttpResponse
from django_structlog.celery import signals
from django_structlog.celery.receivers import CeleryReceiver
from django_structlog.middlewares import RequestMiddleware

from nimbus.operations import logs

_receiver = CeleryReceiver()


class LogRequests(RequestMiddleware):
    @staticmethod
    def format_request(request: HttpRequest) -> str:
        """The route, not the path, which may hold an invitation's token or a customer's address."""
        return f"{request.method} /{request.resolver_match.route}" if request.resolver_match else str(request.method)

    def handle_response(self, request: HttpRequest, response: HttpResponse) -> None:
        response["X-Request-ID"] = structlog.contextvars.get_contextvars().get("request_id", "")
        super().handle_response(request, response)


def configure_structlog() -> None:
    structlog.configure(
        processors=[logs.to_record],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        cache_logger_on_first_use=True,
    )


def start() -> None:
    configure_structlog()
    logging.captureWarnings(True)
    celery.setup_logging.connect(_keep_djangos_logging)
    celery.before_task_publish.connect(_receiver.receiver_before_task_publish)
    celery.worker_init.connect(_follow_tasks)


def _keep_djangos_logging(**_: Any) -> None:
    """Celery sets up its own unless this signal has a receiver."""


def _follow_tasks(**_: Any) -> None:
    celery.task_prerun.connect(_receiver.receiver_task_prerun)
    celery.task_success.connect(_receiver.receiver_task_success)
    celery.task_failure.connect(_receiver.receiver_task_failure)
    signals.bind_extra_task_metadata.connect(_name_the_task)


def _name_the_task(task: Task, **_: Any) -> None:
    """Its arguments are a tenant's id and a row's, which link work that the sweep picks up to its earlier tries."""
    structlog.contextvars.bind_contextvars(task=task.name, task_args=task.request.args)
