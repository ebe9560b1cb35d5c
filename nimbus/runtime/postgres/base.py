"""Django's PostgreSQL engine, with a pool that outlives a restart of the server, and a limit on idle transactions."""

import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base

# A process that freezes inside a transaction loses its locks well before the shortest lease, a minute, ends.
IDLE_SETTING, IDLE_LIMIT = "idle_in_transaction_session_timeout", "20s"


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

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Limit each transaction as it begins: behind a transaction pooler, a session's settings can't be relied on."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if autocommit or IDLE_SETTING in self.settings_dict["OPTIONS"].get("options", ""):  # the operator's own limit
            return
        try:
            with self.cursor() as cursor:
                cursor.execute(f"SET LOCAL {IDLE_SETTING} = '{IDLE_LIMIT}'")
        except BaseException:
            self.close()  # no `atomic` block was entered, so nothing else would turn autocommit back on
            raise


def _has_hung_up(connection: psycopg.Connection[Any]) -> bool:
    """The server has nothing to say on an idle connection but goodbye."""
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    return bool(poller.poll(0))
