"""Compiles each shape of query once.

Django builds a query's SQL afresh every time, which costs several times as much as running it. A simple queryset
therefore only notes the calls that are made on it. Their shape finds the SQL that Django wrote the first time, and
their values are its parameters. Anything else (an expression, an annotation, a bulk write) is left to Django.
On PostgreSQL the SQL is then prepared, once for each connection.

No result is ever cached, and no caller needs to know of this. It leans on Django's internals, so its tests compare it
with Django's own querysets.
"""

from tenants.queries.models import Manager, Model
from tenants.queries.prepared import run
from tenants.queries.statements import returning

__all__ = ["Manager", "Model", "returning", "run"]
