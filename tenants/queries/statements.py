"""The SQL for one shape of query: written by Django from stand-in values, and then run with real ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from django.core.exceptions import EmptyResultSet, ValidationError
from django.db import connections
from django.db.models import Model, QuerySet

from tenants.queries import shapes

Call = tuple[str, tuple[Any, ...], tuple[tuple[str, Any], ...]]  # a method's name, arguments and keywords

FILTERS = ("filter", "exclude")


def replay(model: type[Model], calls: Sequence[Call], values: Sequence[Any]) -> QuerySet:
    queryset: QuerySet = QuerySet(model)
    remaining = iter(values)
    for name, arguments, keywords in calls:
        if name in FILTERS:
            queryset = getattr(queryset, name)(*shapes.join(arguments[0], remaining).children)
        elif name == "[:]":
            queryset = queryset[: arguments[0]]
        else:
            queryset = getattr(queryset, name)(*arguments, **dict(keywords))
    return queryset


@dataclass(frozen=True)
class Statement:
    template: Any  # Django's queryset, and its compiler, which knows what the columns are
    compiler: Any
    converters: Any
    sql: str
    places: list[int]  # of each parameter among the values

    def fetch(self, values: Sequence[Any], known_related_objects: dict[Any, Any]) -> list[Any]:
        connection = connections[self.compiler.using]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [_adapt(values[place], connection) for place in self.places])
            rows = cursor.fetchall()
        if rows and self.converters:
            rows = map(tuple, self.compiler.apply_converters(rows, self.converters))
        return list(self.template._iterable_class(_Fetched(self, rows, known_related_objects))) if rows else []


class _Fetched:
    """Django's own iterables turn rows into instances or tuples. This is their queryset, its query and its compiler."""

    def __init__(self, statement: Statement, rows: Any, known_related_objects: dict[Any, Any]) -> None:
        compiler, template = statement.compiler, statement.template
        self.db, self.model, self._fields = compiler.using, template.model, template._fields
        self.select, self.klass_info = compiler.select, compiler.klass_info
        self.annotation_col_map = compiler.annotation_col_map
        self._rows, self._known_related_objects = rows, known_related_objects

    @property
    def query(self) -> "_Fetched":
        return self

    def get_compiler(self, using: str) -> "_Fetched":
        return self

    def results_iter(self, *_: Any, **__: Any) -> Any:
        return iter(self._rows)

    execute_sql = results_iter


@lru_cache(maxsize=1024)
def compiled(model: type[Model], calls: tuple[Call, ...], kinds: tuple[type, ...]) -> Statement | None:
    """None unless the parameters are the values and nothing else, as they were given."""
    stand_ins = [shapes.stand_in(kind, place) for place, kind in enumerate(kinds)]
    try:
        template = replay(model, calls, stand_ins)
        compiler: Any = template.query.get_compiler(template.db)
        sql, parameters = compiler.as_sql()
        adapted = [_adapt(value, compiler.connection) for value in stand_ins]
        places = [adapted.index(parameter) for parameter in parameters]
    except (EmptyResultSet, TypeError, ValidationError, ValueError):
        return None
    if set(places) != set(range(len(kinds))) or compiler.has_extra_select:
        return None
    converters = compiler.get_converters([column for column, *_ in compiler.select])
    return Statement(template, compiler, converters, sql, places)


def _adapt(value: Any, connection: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value
