"""The SQL for one shape of query: written by Django from stand-in values, and then run with real ones."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet, ValidationError
from django.db.models import Model, QuerySet
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable, get_related_populators

from tenants.queries import prepared, shapes

Call = tuple[str, tuple[Any, ...], tuple[tuple[str, Any], ...]]  # a method's name, arguments and keywords
Row = TypeVar("Row", bound=Model)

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


class Statement:
    def __init__(self, template: Any, compiler: Any, sql: str, places: list[int]) -> None:
        self._sql, self._counting_sql = sql, f"SELECT COUNT(*) FROM ({sql}) AS found"
        self._places = places  # of each parameter among the values
        self._model, self._kind, self._compiler = template.model, template._iterable_class, compiler
        self._converters = compiler.get_converters([column for column, *_ in compiler.select])
        if self._kind is ModelIterable:
            self._names = [compiler.select[place][0].target.attname for place in compiler.klass_info["select_fields"]]
            self._joined = get_related_populators(compiler.klass_info, compiler.select, compiler.using)  # type: ignore[call-arg]

    def fetch(self, values: Sequence[Any], known_related_objects: dict[Any, Any]) -> list[Any]:
        return self.results(self._run(self._sql, values), known_related_objects)

    def results(self, rows: list[Any], known_related_objects: dict[Any, Any]) -> list[Any]:
        if rows and self._converters:
            rows = list(map(tuple, self._compiler.apply_converters(rows, self._converters)))
        if self._kind is ModelIterable:
            return [self._instance(row, known_related_objects) for row in rows]
        return [row[0] for row in rows] if self._kind is FlatValuesListIterable else rows

    def count(self, values: Sequence[Any]) -> int:
        return int(self._run(self._counting_sql, values)[0][0])

    def _run(self, sql: str, values: Sequence[Any]) -> list[Any]:
        return prepared.run(sql, [values[place] for place in self._places]).rows

    def _instance(self, row: tuple[Any, ...], known_related_objects: dict[Any, Any]) -> Model:
        instance: Model = self._model.from_db(self._compiler.using, self._names, row[: len(self._names)])
        for joined in self._joined:
            joined.populate(row, instance)
        for field, by_id in known_related_objects.items():  # the owner of a related manager
            if not field.is_cached(instance) and (owner := by_id.get(getattr(instance, field.attname))):
                field.set_cached_value(instance, owner)
        return instance


@lru_cache(maxsize=1024)
def compiled(model: type[Model], calls: tuple[Call, ...], kinds: tuple[type, ...]) -> Statement | None:
    """None unless the parameters are the values and nothing else, as they were given."""
    stand_ins = [shapes.stand_in(kind, place) for place, kind in enumerate(kinds)]
    try:
        template: Any = replay(model, calls, stand_ins)
        compiler = template.query.get_compiler(template.db)
        sql, parameters = compiler.as_sql()
        adapted = [prepared.adapted(value, compiler.connection) for value in stand_ins]
        places = [adapted.index(parameter) for parameter in parameters]
    except (EmptyResultSet, TypeError, ValidationError, ValueError):
        return None
    is_plain = template._iterable_class in (ModelIterable, ValuesListIterable, FlatValuesListIterable)
    if not is_plain or set(places) != set(range(len(kinds))) or compiler.has_extra_select:
        return None
    return Statement(template, compiler, sql, places)


def returning(model: type[Row], sql: str, parameters: Sequence[Any]) -> list[Row]:
    """Run an UPDATE that is written by hand, and get the rows as it left them."""
    whole_rows = compiled(model, (), ())
    assert whole_rows
    return whole_rows.results(prepared.run(f"{sql} RETURNING {_columns(model)}", parameters).rows, {})


@cache
def _columns(model: type[Model]) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
