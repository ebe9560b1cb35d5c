"""The engine that production uses, against the tests' own PostgreSQL."""

import os

import pytest
from django.db import DatabaseError, OperationalError, connection
from django.db.utils import ConnectionHandler

from nimbus import environment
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
    made[0]._connection_pools.pop("pooled").close()


def ask(database, sql):
    with database.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


def test_tasks_share_a_few_connections_and_never_get_a_dead_one(connect):
    pooled, backends = connect(), set()
    for _ in range(10):
        backends.add(ask(pooled, "SELECT pg_backend_pid()"))
        pooled.close()
        pooled.close_pool()  # as a prefork worker does after each task
    assert len(backends) <= 2

    assert all(ask(connection, f"SELECT pg_terminate_backend({pid}, 5000)") for pid in backends)

    assert ask(pooled, "SELECT pg_backend_pid()") not in backends


def test_a_forked_worker_does_not_inherit_the_pool(connect):
    pooled = connect()
    ask(pooled, "SELECT 1")

    if (child := os.fork()) == 0:
        os._exit(len(pooled._connection_pools))

    assert (os.waitpid(child, 0)[1], ask(pooled, "SELECT 1")) == (0, 1)


def test_a_transaction_may_idle_for_less_than_any_lease(connect):
    assert ask(connect(), "SHOW idle_in_transaction_session_timeout") == "20s"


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
