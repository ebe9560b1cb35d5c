"""For migrations: what PostgreSQL's indexes need that a model can't say. Released migrations call these."""

from typing import Any


def drop_pattern_indexes(editor: Any, *tables: str) -> None:
    """Django gives each indexed text column a second index, for LIKE. Ids are only ever matched whole."""
    if editor.connection.vendor != "postgresql":
        return
    with editor.connection.cursor() as cursor:
        for table in tables:
            for name, details in editor.connection.introspection.get_constraints(cursor, table).items():
                if details["index"] and name.endswith("_like"):
                    editor.execute(f"DROP INDEX {editor.quote_name(name)}")
