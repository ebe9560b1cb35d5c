"""Database triggers that refuse to update or delete the rows of any model marked `append_only`."""

from typing import Any

from django.apps import AppConfig
from django.db import connections

_SQLITE = [
    f"""CREATE TRIGGER IF NOT EXISTS {{table}}_no_{verb} BEFORE {verb} ON {{table}}
        BEGIN SELECT RAISE(ABORT, '{{table}} is append-only'); END"""
    for verb in ("update", "delete")
]
_POSTGRESQL = [
    """CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only'; END $$""",
    """CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}
       FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()""",
]


def install_triggers(app_config: AppConfig, using: str, **_: Any) -> None:
    """Runs after every `migrate` rather than in a migration: SQLite drops triggers when it alters a table."""
    connection = connections[using]
    wanted = {model._meta.db_table for model in app_config.get_models() if hasattr(model, "append_only")}
    with connection.cursor() as cursor:
        for table in wanted.intersection(connection.introspection.table_names(cursor)):
            for statement in _SQLITE if connection.vendor == "sqlite" else _POSTGRESQL:
                cursor.execute(statement.format(table=table))
