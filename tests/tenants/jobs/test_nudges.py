"""A row that waits has one message in the broker, and a message that is lost is made up for."""

import pytest
from celery import Task
from kombu.exceptions import OperationalError

from tenants import tasks
from tenants.jobs import outbox
from tenants.models import Email


@pytest.fixture
def messages(monkeypatch, tenant):
    """What a broker with no worker holds."""
    held = []
    monkeypatch.setattr(Task, "apply_async", lambda task, args, **_: held.append(args))
    return held


def queue_mail():
    return outbox.queue(key="test_1_mail", to="a@example.com", subject="Hello", body="Hello")


def test_a_waiting_row_is_nudged_once_and_again_when_that_message_may_be_lost(messages, clock):
    queue_mail()
    for _ in range(10):
        clock.wait(seconds=5)
    assert len(messages) == 1

    for _ in range(10):
        clock.wait(seconds=5)
    assert len(messages) == 2


def test_a_retry_does_not_wait_for_a_message_that_was_handled(messages, clock, monkeypatch):
    monkeypatch.setattr(outbox, "_send", lambda email: Email.Status.QUEUED)
    queue_mail()
    tasks.deliver_email(*messages.pop())

    clock.wait(seconds=6)

    assert len(messages) == 1


def test_a_message_that_the_broker_refused_is_sent_by_the_next_sweep(messages, clock, monkeypatch):
    def refuse(*args, **kwargs):
        raise OperationalError

    with monkeypatch.context() as outage:
        outage.setattr(Task, "apply_async", refuse)
        queue_mail()

    clock.wait(seconds=5)

    assert len(messages) == 1


def test_a_worker_that_starts_makes_up_for_what_died_with_the_last(messages):
    queue_mail()

    tasks.sweep(afresh=True)

    assert len(messages) == 2
