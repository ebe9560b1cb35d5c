"""Django's PostgreSQL engine, with a pool that outlives a restart of the server, and a limit on idle transactions.

Statements are not prepared: a transaction pooler would lose them, and widening a column would make them fail.
"""

import select
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.postgresql import base

# A process that freezes inside a transaction loses its locks well before the shortest lease, a minute, ends.
IDLE_SETTING, IDLE_LIMIT = "idle_in_transaction_session_timeout", "20s"

_is_direct: WeakKeyDictionary[psycopg.Connection[Any], bool] = WeakKeyDictionary()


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

    def init_connection_state(self) -> None:
        super().init_connection_state()
        if self.connection in _is_direct:  # it has come from the pool before
            return
        with self.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")  # a pooler makes up the id that it gives its clients
            is_direct = cursor.fetchone()[0] == self.connection.info.backend_pid
            if is_direct and not self._has_own_limit():
                cursor.execute(f"SET {IDLE_SETTING} = '{IDLE_LIMIT}'")
        _is_direct[self.connection] = is_direct

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Behind a pooler, limit each transaction as it begins."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if autocommit or _is_direct.get(self.connection) or self._has_own_limit():
            return
        try:
            with self.cursor() as cursor:
                cursor.execute(f"SET LOCAL {IDLE_SETTING} = '{IDLE_LIMIT}'")
        except BaseException:
            self.close()  # no `atomic` block was entered, so nothing else would turn autocommit back on
            raise

    def _has_own_limit(self) -> bool:
        """The operator's, in the database's address."""
        return IDLE_SETTING in self.settings_dict["OPTIONS"].get("options", "")


def _has_hung_up(connection: psycopg.Connection[Any]) -> bool:
    """The server has nothing to say on an idle connection but goodbye."""
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    return bool(poller.poll(0))
