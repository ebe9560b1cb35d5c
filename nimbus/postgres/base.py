"""Django's PostgreSQL engine, with a pool that lasts as long as its process and outlives a restart of the server."""

import os
import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not (pool := self.pool):
            return super().get_new_connection(conn_params)
        if pool.closed:
            psycopg.connect(**conn_params).close()  # names the cause at once, where the pool would only time out
        # CONN_HEALTH_CHECKS would cost a round trip each time, and sleep longer after each dead connection.
        while _has_hung_up(connection := super().get_new_connection(conn_params)):
            connection.close()
            pool.putconn(connection)
        return connection

    def close_pool(self) -> None:
        """Celery's prefork workers ask for this around every task, lest a child share its parent's pool."""


def _has_hung_up(connection: psycopg.Connection[Any]) -> bool:
    """The server has nothing to say on an idle connection but goodbye."""
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    return bool(poller.poll(0))


os.register_at_fork(after_in_child=DatabaseWrapper._connection_pools.clear)  # type: ignore[attr-defined]
