"""Parts a filter into its shape, which decides the SQL, and its values, which don't."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.db.models import Model, Q

LONGEST_LIST = 20


class NotSimple(Exception):
    pass


def split(given: Any, values: list[Any]) -> Any:
    """Return the shape of what was given, which is hashable, and add its values to the list."""
    kind = type(given)
    if given is None or kind is bool:  # these change the SQL: IS NULL, NOT
        return given
    if issubclass(kind, str):
        values.append(str(given))
        return str
    if (kind is int and 0 <= given < 2**63) or (kind is datetime and given.tzinfo) or kind is date:
        values.append(given)
        return kind
    if kind is Q:
        return split_conditions(given.children, values, given.connector, given.negated)
    if kind in (list, tuple) and 0 < len(given) <= LONGEST_LIST:
        return list, *(split(each, values) for each in given)
    if issubclass(kind, Model) and given.pk is not None:
        return kind, split(given.pk, values)
    raise NotSimple


def split_conditions(given: Iterable[Any], values: list[Any], connector: str = Q.AND, negated: bool = False) -> Any:
    """Each is a `Q`, or a lookup with its value."""
    children = [(c[0], split(c[1], values)) if type(c) is tuple else ("", split(c, values)) for c in given]
    return Q, connector, negated, *children


def join(shape: Any, values: Iterator[Any]) -> Any:
    """The reverse of `split`."""
    if not isinstance(shape, tuple):
        return next(values) if isinstance(shape, type) else shape
    kind, *parts = shape
    if kind is Q:
        connector, negated, *children = parts
        joined = [(lookup, join(child, values)) if lookup else join(child, values) for lookup, child in children]
        return Q(*joined, _connector=connector, _negated=negated)
    return [join(part, values) for part in parts] if kind is list else kind(pk=join(parts[0], values))


def stand_in(kind: type, place: int) -> Any:
    """Differs from every other place's, and shows it if a lookup escapes, folds, trims or truncates its value."""
    moment = datetime(2001, 2, 3, 4, 5, 6, 7, UTC) + timedelta(days=place)
    return {str: f" %_\\Aa{place} ", int: 20_011 + 7 * place, datetime: moment, date: moment.date()}[kind]
