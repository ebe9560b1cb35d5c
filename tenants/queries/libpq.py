"""Prepared statements, by psycopg's libpq layer.

For a statement that finds one row by its key, the cursors of Django and psycopg cost several times as much as the
exchange with the server does.
"""

import secrets
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg import errors
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.types.datetime import TimestamptzLoader

MOST_PREPARED = 500  # on one connection, where each takes up the server's memory


class Statements:
    """Those of one connection."""

    def __init__(self, driver: psycopg.Connection[Any]) -> None:
        self._driver, self._libpq = driver, driver.pgconn
        context = psycopg.Cursor(driver)
        # Django's own loader is a subclass, so it runs in Python. It gives the same, since the session is in UTC.
        context.adapters.register_loader("timestamptz", TimestamptzLoader)
        self._transformer = Transformer(context)
        self._names: dict[tuple[str, Any], bytes] = {}

    def run(self, sql: str, parameters: Sequence[Any]) -> tuple[list[Any], int]:
        libpq, transformer = self._libpq, self._transformer
        values: Any = transformer.dump_sequence(parameters, [PyFormat.AUTO] * len(parameters))
        key = (sql, transformer.types)
        if libpq.transaction_status == TransactionStatus.IDLE and not self._driver.autocommit:
            self._checked(libpq.exec_(b"BEGIN"))
        name = self._names.get(key) or self._prepare(*key)
        try:
            result = self._checked(libpq.exec_prepared(name, values, transformer.formats))
        except (errors.FeatureNotSupported, errors.InvalidSqlStatementName):
            # A migration has changed the type of a column that it returns, or the server has forgotten it.
            del self._names[key]
            raise
        rows = []
        if result.ntuples:
            transformer.set_pgresult(result)
            rows = transformer.load_rows(0, result.ntuples, tuple)
            transformer.set_pgresult(None)
        return rows, result.command_tuples or 0

    def _prepare(self, sql: str, types: Any) -> bytes:
        if len(self._names) >= MOST_PREPARED:
            self._checked(self._libpq.exec_(b"DEALLOCATE ALL"))
            self._names.clear()
        # Behind a pooler that swaps sessions, a counted name could be that of another client's statement.
        name = f"nimbus_{secrets.token_hex(8)}".encode()
        numbered = sql % tuple(f"${place + 1}" for place in range(len(types)))
        self._checked(self._libpq.prepare(name, numbered.encode(), types))
        self._names[sql, types] = name
        return name

    def _checked(self, result: PGresult) -> PGresult:
        if result.status != ExecStatus.FATAL_ERROR:
            return result
        if self._driver.broken:
            raise errors.OperationalError(result.get_error_message())
        raise errors.error_from_result(result)
