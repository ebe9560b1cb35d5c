"""The counts behind docs/performance.md. Times belong in the benchmarks."""

import json

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper

from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes import stand_in

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def statements(monkeypatch, claude):
    """Of every thread, the tools' included."""
    claude.respond_with(stand_in.reply)
    ran, execute = [], CursorWrapper.execute
    monkeypatch.setattr(
        CursorWrapper, "execute", lambda self, sql, *more: (ran.append(sql), execute(self, sql, *more))[1]
    )
    return ran


def bytes_sent(claude):
    return sum(len(json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()) for body in claude.requests)


def bytes_stored():
    """The values alone, as text: no index, and no row that an update leaves behind."""
    with connection.cursor() as cursor:
        tables = [cursor.execute(f"SELECT * FROM {name}").fetchall() for name in connection.introspection.table_names()]
    return sum(len(str(value).encode()) for rows in tables for row in rows for value in row if value is not None)


def test_a_plain_refund(shop, priya, claude, statements):
    before = bytes_stored()
    statements.clear()
    priya.refund(PRIYA_ASKS)

    assert len(statements) <= 300  # with the widget's own requests, and a few more if this test runs first
    assert (len(claude.requests), shop.paid()) == (2, [6_400_00])
    assert bytes_sent(claude) < 12_000
    assert 0 < bytes_stored() - before < 12_000


def test_a_reviewed_refund(shop, suresh, lead, claude, statements):
    statements.clear()
    suresh.refund(SURESH_ASKS)
    lead.approve()

    assert len(statements) <= 370
    assert (len(claude.requests), shop.paid()) == (2, [4_27_000_00])


def test_a_status_question_calls_no_model(priya, claude, statements):
    priya.refund(PRIYA_ASKS)
    claude.requests.clear()

    assert "We have refunded ₹6,400" in priya.say("Where is my refund for order 448100?")
    assert claude.requests == []


def test_a_long_chat_costs_no_more_than_a_short_one(priya, claude, statements):
    costs = []
    for _ in range(20):
        statements.clear()
        claude.requests.clear()
        priya.send("How many days do I have to ask for a refund?")
        costs.append((len(statements), bytes_sent(claude)))

    assert costs[-1] == costs[6]
    assert all(costs[-1])
