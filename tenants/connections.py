"""A thread that waits for a model, a tool, a gateway or a mail server has no use for a database connection."""

from django.db import DEFAULT_DB_ALIAS, connections


def hand_back() -> None:
    """So that a small pool serves many threads. The next query takes another."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
        connection.close()
