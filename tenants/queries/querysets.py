"""A queryset that notes the calls made on it, and builds Django's query from them only if something asks for that."""

from collections.abc import Callable
from typing import Any, Self, cast

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.query import MAX_GET_RESULTS, PROHIBITED_FILTER_KWARGS

from tenants.queries import shapes, statements
from tenants.queries.statements import Call

_BUILT = ("_query", "_fields", "_iterable_class")  # what Django's calls would have changed
_FRESH = {name: value for name, value in vars(models.QuerySet(query=cast(Any, ...))).items() if name not in _BUILT}


def _noted(name: str) -> Callable[..., Any]:
    """For a method whose arguments are names and flags, and so all belong to the shape."""

    def method(self: "QuerySet", *arguments: Any, **keywords: Any) -> Any:
        if self._is_unbuilt and _are_names_or_flags((*arguments, *keywords.values())):
            return self._with((name, arguments, tuple(keywords.items())))
        return getattr(models.QuerySet, name)(self, *arguments, **keywords)

    return method


def _are_names_or_flags(given: tuple[Any, ...]) -> bool:
    return all(type(each) in (str, bool) or (type(each) is tuple and _are_names_or_flags(each)) for each in given)


class QuerySet(models.QuerySet):
    model: Any
    _calls: tuple[Call, ...] = ()
    _given: tuple[Any, ...] = ()
    _is_sliced = _locks = False

    @classmethod
    def unbuilt(cls, model: type[models.Model], hints: dict[str, Any]) -> Self:
        queryset = object.__new__(cls)
        vars(queryset).update(_FRESH, model=model, _hints=hints or {}, _known_related_objects={})
        return queryset

    def __getattr__(self, name: str) -> Any:
        """Whatever reaches for Django's query gets it, and from then on this is an ordinary queryset."""
        if name not in _BUILT:
            raise AttributeError(name)
        built = statements.replay(self.model, self._calls, self._given)
        for each in _BUILT:
            vars(self).setdefault(each, getattr(built, each))
        return vars(self)[name]

    def __deepcopy__(self, memo: Any) -> Any:
        return models.QuerySet.__deepcopy__(self._chain(), memo)

    defer = _noted("defer")
    only = _noted("only")
    order_by = _noted("order_by")
    reverse = _noted("reverse")
    select_for_update = _noted("select_for_update")
    select_related = _noted("select_related")
    values_list = _noted("values_list")

    def all(self) -> Self:
        return self._with() if self._is_unbuilt else super().all()

    def get(self, *args: Any, **kwargs: Any) -> Any:
        if not self._is_unbuilt or self._is_sliced:
            return super().get(*args, **kwargs)
        if not (matching := self.filter(*args, **kwargs))._is_unbuilt:
            return matching.get()
        match list(matching._with(("order_by", (), ()), ("[:]", (MAX_GET_RESULTS,), ()))):
            case [row]:
                return row
            case []:
                raise self.model.DoesNotExist(f"{self.model.__name__} matching query does not exist.")
        raise self.model.MultipleObjectsReturned(f"get() returned more than one {self.model.__name__}.")

    def exists(self) -> bool:
        if not self._is_unbuilt or self._is_sliced or self._result_cache is not None:
            return super().exists()
        return bool(self._with(("order_by", (), ()), ("values_list", ("pk",), ()), ("[:]", (1,), ())))

    def count(self) -> int:
        is_simple = self._is_unbuilt and self._result_cache is None and not (self._is_sliced or self._locks)
        if is_simple and all(name in statements.FILTERS for name, _, _ in self._calls):
            ids = self._with(("order_by", (), ()), ("values_list", ("pk",), ()))
            if statement := ids._statement():
                return statement.count(self._given)
        return super().count()

    def using(self, alias: str | None) -> Self:
        return self._with() if self._is_unbuilt and alias == DEFAULT_DB_ALIAS else super().using(alias)

    @property
    def ordered(self) -> bool:
        if not self._is_unbuilt:
            return super().ordered
        orderings = [arguments for name, arguments, _ in self._calls if name == "order_by"]
        return bool(orderings[-1] if orderings else self.model._meta.ordering)

    def __getitem__(self, key: Any) -> Any:
        is_a_limit = type(key) is slice and key.start is key.step is None and type(key.stop) is int and key.stop > 0
        if is_a_limit and self._is_unbuilt and self._result_cache is None:
            return self._with(("[:]", (key.stop,), ()))
        return super().__getitem__(key)

    def _not_support_combined_queries(self, operation_name: str) -> None:
        if not self._is_unbuilt:
            super()._not_support_combined_queries(operation_name)  # type: ignore[misc]

    def _filter_or_exclude(self, negate: bool, args: Any, kwargs: Any) -> Self:
        if self._is_unbuilt and PROHIBITED_FILTER_KWARGS.isdisjoint(kwargs) and not self._sticky_filter:
            if not (negate or args or kwargs):
                return self._with()
            values: list[Any] = []
            try:
                shape = shapes.split_conditions((*args, *kwargs.items()), values)
                return self._with(("exclude" if negate else "filter", (shape,), ()), values=values)
            except shapes.NotSimple:
                pass
        return super()._filter_or_exclude(negate, args, kwargs)  # type: ignore[misc, no-any-return]

    def _check_ordering_first_last_queryset_aggregation(self, method: str) -> None:
        if not self._is_unbuilt:
            super()._check_ordering_first_last_queryset_aggregation(method)  # type: ignore[misc]

    def _fetch_all(self) -> None:
        # Outside a transaction it is for Django to refuse a lock.
        may_run = self._result_cache is None and self._is_unbuilt and (not self._locks or connection.in_atomic_block)
        if may_run and (statement := self._statement()):
            self._result_cache = statement.fetch(self._given, self._known_related_objects)
        else:
            super()._fetch_all()

    def _statement(self) -> statements.Statement | None:
        return statements.compiled(self.model, self._calls, tuple(map(type, self._given)))

    def _with(self, *calls: Call, values: Any = ()) -> Self:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), _result_cache=None, _defer_next_filter=False)
        copy._calls, copy._given = (*self._calls, *calls), (*self._given, *values)
        for name, _, _ in calls:
            if name == "[:]":
                copy._is_sliced = True
            elif name == "select_for_update":
                copy._locks = True
        return copy

    @property
    def _is_unbuilt(self) -> bool:
        return "_query" not in vars(self)
