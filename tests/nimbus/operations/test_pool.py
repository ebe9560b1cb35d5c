"""The engine that production uses, against the tests' own PostgreSQL."""

import asyncio

import httpx2
import psycopg
import pytest
from django.db import DatabaseError, OperationalError, connection
from django.db.utils import ConnectionHandler

from nimbus import environment, web
from tests import servers

pytestmark = pytest.mark.postgres_only


@pytest.fixture
def connect(db, monkeypatch, tmp_path):
    monkeypatch.setenv("NIMBUS_DATABASE_POOL_SIZE", "2")
    made = []

    def connect(query="", port=connection.settings_dict["PORT"]):
        monkeypatch.setenv("DATABASE_URL", f"postgres://postgres@127.0.0.1:{port}/postgres{query}")
        made.append(ConnectionHandler({"default": {}, "pooled": environment.database(tmp_path)})["pooled"])
        return made[-1]

    yield connect
    for each in made:
        each.close()
    made[0].close_pool()


def ask(database, sql):
    with database.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


def test_tasks_share_a_few_connections_and_never_get_a_dead_one(connect):
    pooled, backends = connect(), set()
    for _ in range(10):
        backends.add(ask(pooled, "SELECT pg_backend_pid()"))
        pooled.close()
    assert len(backends) <= 2

    assert all(ask(connection, f"SELECT pg_terminate_backend({pid}, 5000)") for pid in backends)

    assert ask(pooled, "SELECT pg_backend_pid()") not in backends


def test_a_transaction_may_idle_for_less_than_any_lease(connect):
    pooled = connect()
    for _ in range(2):
        pooled.set_autocommit(False)
        assert ask(pooled, "SHOW idle_in_transaction_session_timeout") == "20s"
        pooled.commit()
        pooled.set_autocommit(True)


def test_behind_a_pooler_a_transaction_that_cannot_begin_leaves_autocommit_on(connect, monkeypatch):
    monkeypatch.setattr(psycopg.ConnectionInfo, "backend_pid", 1)  # as a pooler makes one up
    pooled = connect()
    assert ask(connection, f"SELECT pg_terminate_backend({ask(pooled, 'SELECT pg_backend_pid()')}, 5000)")

    with pytest.raises(OperationalError):
        pooled.set_autocommit(False)

    assert pooled.get_autocommit()


def test_a_frozen_process_loses_its_locks_and_works_again_when_it_wakes(connect):
    frozen = connect("?options=-c%20idle_in_transaction_session_timeout%3D100ms")
    frozen.set_autocommit(False)
    ask(frozen, "SELECT id FROM tenants_platform FOR UPDATE")

    assert ask(connection, "SELECT id FROM tenants_platform FOR UPDATE")

    with pytest.raises(DatabaseError):
        frozen.commit()
    frozen.close()
    assert ask(frozen, "SELECT 1") == 1


def test_a_wrong_address_is_named(connect):
    with pytest.raises(OperationalError, match="Connection refused"):
        ask(connect(port=servers.free_port()), "SELECT 1")


@pytest.mark.parametrize("page", ["audit/", "audit/chain.jsonl", "refunds.csv"])
def test_no_connection_is_held_while_an_answer_goes_to_its_client(lead, monkeypatch, page):
    application, spare = web.application(), []
    cookie = {"Cookie": f"sessionid={lead.http.session.session_key}"}

    async def watched(scope, receive, send):
        async def look_and_send(message):
            spare.append(connection.pool.get_stats()["pool_available"])
            await send(message)

        await application(scope, receive, look_and_send)

    async def fetch():
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(watched), base_url="http://127.0.0.1") as client:
            return await client.get(f"/console/nimbuspay/{page}", headers=cookie)

    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "pool", {"min_size": 1, "max_size": 1})
    try:
        assert asyncio.run(fetch()).status_code == 200
    finally:
        connection.close_pool()

    assert set(spare) == {1}
