"""Runs SQL whose text comes round again, so that PostgreSQL parses and plans it once for each connection."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections


class Ran(NamedTuple):
    rows: list[Any]
    row_count: int  # of a statement that changes rows


def run(sql: str, parameters: Sequence[Any], connection: Any = None) -> Ran:
    """Takes `%s` placeholders, and keeps to Django's transactions and errors, as `cursor.execute` does."""
    connection = connection or connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql" or connection.queries_logged or connection.execute_wrappers:
        with connection.cursor() as cursor:
            cursor.execute(sql, [adapted(value, connection) for value in parameters])
            return Ran(cursor.fetchall() if cursor.description else [], cursor.rowcount)
    connection.validate_no_broken_transaction()
    if connection.connection is None:
        connection.ensure_connection()
    driver = connection.connection
    with connection.wrap_database_errors:
        if not hasattr(driver, "statements"):
            from tenants.queries.libpq import Statements  # a server on SQLite never loads psycopg

            driver.statements = Statements(driver)
        return Ran(*driver.statements.run(sql, parameters))


def adapted(value: Any, connection: Any) -> Any:
    """SQLite keeps dates as text."""
    if type(value) is datetime:
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if type(value) is date else value
