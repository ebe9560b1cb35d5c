"""Acme is flooded with messages, and Priya, who shops elsewhere, still gets her answer."""

import pytest

from agent import tasks
from agent.models import Turn
from tenants.jobs import fairness, leases
from tenants.scope import all_tenants
from tests.conftest import PRIYA_ASKS
from tests.people import expect


@pytest.fixture
def queue(monkeypatch, acme, priya, clock):
    """The broker's messages, oldest first: Acme's flood, and behind it Priya's."""
    messages = []
    monkeypatch.setattr(leases, "_publish", lambda task, *work: messages.append(work))
    for _ in range(fairness.FLOOD + 2):
        expect(acme.chat("priya@example.com").send("hello"), 202)
    expect(priya.send(PRIYA_ASKS), 202)
    clock.skip(seconds=2)
    return messages


def unanswered():
    with all_tenants():
        return Turn.objects.filter(finished_at=None).count()


def test_the_next_free_worker_answers_priya_and_the_flood_is_answered_too(queue, priya):
    tasks.answer_turn(*queue[0])

    assert "Shall I go ahead?" in priya.last_reply
    assert unanswered() == len(queue) - 2

    for work in queue[1:]:
        tasks.answer_turn(*work)
    assert (unanswered(), len(priya.replies)) == (0, 1)


def test_a_sweep_reaches_priya_however_many_are_ahead_of_her(queue, monkeypatch):
    monkeypatch.setattr(fairness, "SWEEP_BATCH", 5)
    flood, hers = queue[:5], queue[-1]
    queue.clear()  # the broker has lost them

    leases.sweep()

    assert queue == [hers, *flood]
