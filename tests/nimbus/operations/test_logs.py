"""What the JSON logs leave out. The test of the Procfile follows a request into its tasks."""

import io
import json
import logging

import pytest
import structlog
from django.db import IntegrityError

from nimbus.operations import logs, tracing
from tenants.models import User
from tests.people import Browser

PRIVATE = "priya@example.com"


@pytest.fixture
def logged(settings):
    """Call it for the lines so far."""
    settings.MIDDLEWARE = ["nimbus.operations.tracing.LogRequests", *settings.MIDDLEWARE]
    tracing.configure_structlog()
    handler, root = logging.StreamHandler(io.StringIO()), logging.getLogger()
    handler.setFormatter(logs.JsonFormatter())
    root.addHandler(handler)
    logging.getLogger("django_structlog").setLevel(logging.INFO)
    yield lambda: list(map(json.loads, handler.stream.getvalue().splitlines()))
    root.removeHandler(handler)
    logging.getLogger("django_structlog").setLevel(logging.NOTSET)
    structlog.reset_defaults()
    assert "priya" not in handler.stream.getvalue()


@pytest.mark.sqlite_only
def test_a_request_is_logged_by_its_route_alone(db, logged):
    browser = Browser(headers={"X-Request-ID": "priya", "User-Agent": "priya"})

    answer = browser.get("/invitations/nimbuspay/priyas-token/", {"email": PRIVATE})
    browser.get(f"/nowhere/{PRIVATE}")

    assert [line["request"] for line in logged()] == ["GET /invitations/<slug:slug>/<str:token>/", "GET"]
    assert logged()[0]["request_id"] == answer["X-Request-ID"]


def test_a_failure_is_logged_by_its_kind_and_place(db, logged, monkeypatch):
    def clash(*args, **kwargs):
        try:
            User.objects.bulk_create([User(email=PRIVATE), User(email=PRIVATE)])  # PostgreSQL quotes the value
        except IntegrityError as error:
            raise ValueError(PRIVATE) from error

    monkeypatch.setattr("tenants.database.needs_migrating", clash)

    answer = Browser(raise_request_exception=False).get("/readyz")

    [line] = [line for line in logged() if line["event"] == "request_failed"]
    assert (line["code"], line["request_id"]) == (500, answer["X-Request-ID"])
    assert [cause["type"] for cause in line["exception"][:2]] == ["ValueError", "django.db.utils.IntegrityError"]
    assert line["exception"][0]["frames"][-1].endswith(" in clash")


def test_no_logger_can_quote_an_exception_and_no_library_a_value(logged):
    logging.getLogger("refunds.payouts").warning("The outcome of %s is unknown: %s", "leg_1", OSError(PRIVATE))
    logging.getLogger("celery.worker").error("Received %r", PRIVATE)
    logging.getLogger("mcp.server").error(f"Bad arguments: {PRIVATE}")
    structlog.get_logger("django_structlog.celery").error("task_failed", error=PRIVATE, exception=KeyError(PRIVATE))

    ours, celery, library, task = (line["event"] for line in logged())
    assert (ours, celery, task) == ("The outcome of leg_1 is unknown: OSError", "Received %r", "task_failed")
    assert library.startswith(f"Logged at {__file__}:")
